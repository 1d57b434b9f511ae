#pragma once

// LÖVE's random numbers, which are Vigna's xorshift64*.

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace corsac::love {

struct Generator {
    static constexpr std::uint64_t defaultSeed = 0x0139408DCBBF7A44;
    static constexpr double noSpare = std::numeric_limits<double>::infinity();

    // The state is the seed under Thomas Wang's hash.
    static Generator seeded(std::uint64_t seed = defaultSeed) {
        std::uint64_t bits = seed;
        do {
            bits = (bits << 21) - bits - 1;
            bits = (bits ^ bits >> 24) * 265;
            bits = (bits ^ bits >> 14) * 21;
            bits = (bits ^ bits >> 28) * 0x80000001;
        } while (bits == 0);
        return {bits, seed, noSpare};
    }

    std::uint64_t bits() {
        state ^= state >> 12;
        state ^= state << 25;
        state ^= state >> 27;
        return state * 2685821657736338717U;
    }

    // From 0 to just under 1.
    double number() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 12)) * 0x1p-52; }

    // By the Box-Muller transform, which makes two at a time.
    double normal() {
        const double kept = spare;
        spare = noSpare;
        if (kept != noSpare) return kept;
        const double radius = std::sqrt(-2 * std::log(1 - number()));
        const double angle = 2 * std::numbers::pi * (1 - number());
        spare = radius * std::cos(angle);
        return radius * std::sin(angle);
    }

    std::uint64_t state, seed;
    double spare;
};

}  // namespace corsac::love
