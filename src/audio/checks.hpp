#pragma once

#include "base/fail.hpp"

#include <corsac/math.hpp>

#include <cmath>

namespace corsac::audio {

inline void checkRange(const char* call, const char* name, double value, double low, double high) {
    if (!(value >= low && value <= high)) fail("{}: {} is {}; pass {} to {}", call, name, value, low, high);
}

inline void checkVolume(const char* call, double volume) { checkRange(call, "volume", volume, 0, 16); }
inline void checkPitch(const char* call, double pitch) { checkRange(call, "pitch", pitch, 0.01, 16); }
inline void checkPan(const char* call, double pan) { checkRange(call, "pan", pan, -1, 1); }

inline void checkSeconds(const char* call, const char* name, double seconds) {
    if (!(seconds >= 0 && std::isfinite(seconds)))
        fail("{}: {} is {}; pass a finite number of seconds, 0 or more", call, name, seconds);
}

inline void checkVector(const char* call, const char* name, Vec3 v) {
    if (!(std::abs(v.x) + std::abs(v.y) + std::abs(v.z) <= 1e30))
        fail("{}: {} is {}, {}, {}; pass finite numbers of a size below 1e30", call, name, v.x, v.y, v.z);
}

}  // namespace corsac::audio
