#pragma once

#include <corsac/math.hpp>

#include <array>
#include <cstdint>

namespace corsac::math {

struct NoiseOptions {
    std::int64_t seed = 0;
    double frequency = 1;   ///< about one bump per 1 / frequency units
    int octaves = 1;        ///< layers of ever finer detail, 1 to 16
    double lacunarity = 2;  ///< each octave's frequency over that of the one before
    double gain = 0.5;      ///< each octave's strength over that of the one before
};

/// Smooth gradient noise in one to three dimensions. Safe to share between threads.
class Noise {
public:
    explicit Noise(const NoiseOptions& options = {});

    /// From -1 to 1.
    double at(double x, double y = 0, double z = 0) const;

private:
    struct Octave {
        Vec3 offset;
        double frequency = 0, weight = 0;
        int pattern = 0;
    };

    std::array<Octave, 16> octaves_;
    int count_;
};

}  // namespace corsac::math
