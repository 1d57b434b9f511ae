#include <corsac/noise.hpp>

#include "base/fail.hpp"

#include <corsac/random.hpp>
#include <corsac/vector.hpp>

#include <array>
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

using Pair = double __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));
using TwoFloats = float __attribute__((vector_size(8)));
using Ints = int __attribute__((vector_size(16)));

// Wrapping before narrowing keeps the noise smooth far from the origin.
TwoFloats narrowed(Pair x) {
    // Adding the first rounds a number below the second to a whole one, which is quicker than std::floor without SSE4.
    constexpr double rounder = 0x1.8p52, largest = 0x1p50;
    const Pair periods = x / period, nearest = periods + rounder - rounder;
    Pair whole = nearest - (nearest > periods ? Pair{1, 1} : Pair{});
    if (std::abs(periods[0]) + std::abs(periods[1]) > largest) [[unlikely]]
        whole = Pair{std::floor(periods[0]), std::floor(periods[1])};
    return __builtin_convertvector(x - whole * period, TwoFloats);
}

// For each of stb_perlin's hashes, the gradients at that corner and at the next one along z.
struct Gradients {
    TwoFloats x, y, z;
};
using GradientTable = std::array<Gradients, 256>;

const GradientTable& gradientTable() {
    static const GradientTable table = [] {
        GradientTable made{};
        for (std::size_t i = 0; i < made.size(); ++i) {
            const auto along = [i](float x, float y, float z) {
                return TwoFloats{stb__perlin_grad(stb__perlin_randtab_grad_idx[i], x, y, z),
                                 stb__perlin_grad(stb__perlin_randtab_grad_idx[i + 1], x, y, z)};
            };
            made[i] = {along(1, 0, 0), along(0, 1, 0), along(0, 0, 1)};
        }
        return made;
    }();
    return table;
}

Floats joined(TwoFloats low, TwoFloats high) { return __builtin_shufflevector(low, high, 0, 1, 2, 3); }

// Gives the very same number as stb_perlin_noise3_seed, by the same sums for four corners at once. The point's
// coordinates are from 0 to the period.
[[gnu::always_inline]] inline float perlin(const GradientTable& gradients, Floats point, int pattern) {
    const Ints cell = __builtin_convertvector(point, Ints);
    const Floats at = point - __builtin_convertvector(cell, Floats);
    const Floats eased = ((at * 6 - 15) * at + 10) * at * at * at;
    const Floats beyond = at - 1;
    const Floats ys = __builtin_shufflevector(at, beyond, 1, 1, 5, 5),
                 zs = __builtin_shufflevector(at, beyond, 2, 6, 2, 6);
    // Its tables repeat once, so an index may pass 255.
    const auto side = [&](int x, float offset) {
        const int row = stb__perlin_randtab[(x & 255) + pattern] + (cell[1] & 255);
        const Gradients& low = gradients[(stb__perlin_randtab[row] + cell[2]) & 255];
        const Gradients& high = gradients[(stb__perlin_randtab[row + 1] + cell[2]) & 255];
        return joined(low.x, high.x) * offset + joined(low.y, high.y) * ys + joined(low.z, high.z) * zs;
    };
    const auto blend = [](Floats a, Floats b, float share) {
        const Floats from = __builtin_shufflevector(a, b, 0, 2, 4, 6), to = __builtin_shufflevector(a, b, 1, 3, 5, 7);
        return from + (to - from) * share;
    };
    const Floats edges = blend(side(cell[0], at[0]), side(cell[0] + 1, beyond[0]), eased[2]);
    const Floats faces = blend(edges, edges, eased[1]);
    return faces[0] + (faces[1] - faces[0]) * eased[0];
}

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
    const GradientTable& gradients = gradientTable();
    double sum = 0;
    for (const Octave& octave : std::span(octaves_).first(count_)) {
        const Vec3 p = point * octave.frequency + octave.offset;
        sum +=
            octave.weight * perlin(gradients, joined(narrowed(Pair{p.x, p.y}), narrowed(Pair{p.z, 0})), octave.pattern);
    }
    return clamp(sum, -1, 1);
}

}  // namespace corsac::math
