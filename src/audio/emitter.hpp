#pragma once

// OpenAL's own model of sound in space, as plain data. A voice that has an Emitter is placed by it, in the mixer's
// Space, in place of Corsac's pan, position and listener.

#include <corsac/math.hpp>

#include <array>
#include <cstdint>
#include <limits>

namespace corsac::audio {

// How many effects one source can feed. Later versions of OpenAL Soft allow no more.
inline constexpr int maxSends = 6;

enum class DistanceModel : std::uint8_t {
    None,
    Inverse,
    InverseClamped,
    Linear,
    LinearClamped,
    Exponent,
    ExponentClamped
};

struct Space {
    double volume = 1;
    Vec3 position, velocity, forward = {0, 0, -1}, up = {0, 1, 0};  // of the listener
    double dopplerScale = 1;
    DistanceModel distanceModel = DistanceModel::InverseClamped;
    friend bool operator==(const Space&, const Space&) = default;
};

// From 0 to 1: of everything, of what is below 250 Hz, and of what is above 5,000 Hz.
struct Gains {
    double all = 1, low = 1, high = 1;
    friend bool operator==(const Gains&, const Gains&) = default;
};

struct Route {
    int bus = -1;  // one of the mixer's, or none
    Gains gains;
    friend bool operator==(const Route&, const Route&) = default;
};

struct Emitter {
    Vec3 position, velocity, direction;
    bool relative = false;
    double minVolume = 0, maxVolume = 1;
    double referenceDistance = 1, maxDistance = std::numeric_limits<float>::max();
    double rolloff = 1, airAbsorption = 0;
    double innerAngle = 360, outerAngle = 360;  // of the cone, in degrees
    double outerVolume = 0, outerHighGain = 1;
    Gains filter;
    std::array<Route, maxSends> routes;
    friend bool operator==(const Emitter&, const Emitter&) = default;
};

}  // namespace corsac::audio
