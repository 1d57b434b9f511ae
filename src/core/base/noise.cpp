#include <corsac/noise.hpp>

#include "base/fail.hpp"

#include <corsac/random.hpp>
#include <corsac/vector.hpp>

#include <span>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

namespace corsac::math {

namespace {

constexpr double period = 256;  // of stb_perlin's lattice

// The game's axes lie askew in the lattice. That hides its grid and its period, and keeps whole-numbered coordinates
// off its corners, where gradient noise is always 0.
constexpr Vec3 xAxis = {0.7886751345948129, -0.2113248654051871, 0.5773502691896258};
constexpr Vec3 yAxis = {-0.2113248654051871, 0.7886751345948129, 0.5773502691896258};
constexpr Vec3 zAxis = cross(xAxis, yAxis);

// Wrapping before narrowing keeps the noise smooth far from the origin.
float narrowed(double x) { return static_cast<float>(x - std::floor(x / period) * period); }

}  // namespace

Noise::Noise(const NoiseOptions& options) : count_(options.octaves) {
    if (count_ < 1 || count_ > std::ssize(octaves_))
        fail("Noise.new: octaves is {}; pass 1 to {}", count_, octaves_.size());
    if (!(options.frequency > 0 && options.frequency <= 1e9))
        fail("Noise.new: frequency is {}; pass a number above 0, up to 1e9", options.frequency);
    if (!(options.lacunarity > 0 && options.lacunarity <= 16))
        fail("Noise.new: lacunarity is {}; pass a number above 0, up to 16", options.lacunarity);
    if (!(options.gain >= 0 && options.gain <= 16)) fail("Noise.new: gain is {}; pass 0 to 16", options.gain);

    Random random(options.seed);
    double frequency = options.frequency, weight = 1, total = 0;
    for (Octave& octave : std::span(octaves_).first(count_)) {
        octave = {.offset = Vec3{random.number(), random.number(), random.number()} * period,
                  .frequency = frequency,
                  .weight = weight,
                  .pattern = static_cast<int>(random.integer(0, 255))};
        total += weight;
        frequency *= options.lacunarity;
        weight *= options.gain;
    }
    for (Octave& octave : octaves_) octave.weight /= total;
}

double Noise::at(double x, double y, double z) const {
    if (!(std::abs(x) + std::abs(y) + std::abs(z) <= 1e100))
        fail("noise:at: the point is {}, {}, {}; pass finite numbers of a size below 1e100", x, y, z);
    const Vec3 point = xAxis * x + yAxis * y + zAxis * z;
    double sum = 0;
    for (const Octave& octave : std::span(octaves_).first(count_)) {
        const Vec3 p = point * octave.frequency + octave.offset;
        sum += octave.weight *
               stb_perlin_noise3_seed(narrowed(p.x), narrowed(p.y), narrowed(p.z), 0, 0, 0, octave.pattern);
    }
    return clamp(sum, -1, 1);
}

}  // namespace corsac::math
