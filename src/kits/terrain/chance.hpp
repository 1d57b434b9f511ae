#pragma once

// Randomness that depends only on the seed and the place, so that any thread can make any part of the world.

#include <corsac/noise.hpp>
#include <corsac/vector.hpp>

namespace corsac::terrain {

// A short sequence for one place (SplitMix64). math::Random takes too long to seed for every tuft of grass.
// Compilers differ in the order of a call's arguments and of operands, so throw only once in an expression.
class Dice {
public:
    Dice(std::uint64_t seed, int x, int z, int purpose) : state_(seed) {
        for (const int part : {x, z, purpose}) state_ = next() + static_cast<std::uint32_t>(part);
    }

    double number() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    double number(double low, double high) { return low + (high - low) * number(); }
    int below(std::size_t count) { return static_cast<int>(number() * static_cast<double>(count)); }
    Vec3 direction() {
        const double y = number(-1, 1);
        const Vec2 round = math::fromAngle(number(0, math::tau), std::sqrt(1 - y * y));
        return {round.x, y, round.y};
    }

private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    std::uint64_t state_;
};

// Noise over the ground, which repeats with a world that does.
class Field {
public:
    // `width` is that of a bump. `purpose` tells the fields of one world apart.
    Field(std::int64_t seed, int size, int purpose, double width, int octaves, double gain = 0.5)
        : noise_({.seed = Dice(seed, 0, 0, purpose).below(INT32_MAX),
                  .frequency = 1 / width,
                  .octaves = octaves,
                  .gain = gain}),
          size_(size), margin_(std::min(width, size / 2.0)) {}

    // About -0.6 to 0.6.
    double at(double x, double z) const {
        if (size_ == 0) return noise_.at(x, z);
        return joined(x, [&](double u) { return joined(z, [&](double v) { return noise_.at(u, v); }); });
    }

private:
    // Towards the world's end, fades into what lies before its start.
    template <class Along>
    double joined(double t, Along along) const {
        t = math::wrap(t, 0, size_);
        const double share = math::smoothstep(size_ - margin_, size_, t);
        return share == 0 ? along(t) : math::lerp(along(t), along(t - size_), share);
    }

    math::Noise noise_;
    double size_, margin_;
};

}  // namespace corsac::terrain
