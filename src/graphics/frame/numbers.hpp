#pragma once

#include "frame/lanes.hpp"
#include "frame/records.hpp"

#include <corsac/math.hpp>

#include <cmath>
#include <cstdint>
#include <initializer_list>

namespace corsac::draw {

// Products of two such numbers still fit a float.
inline constexpr double maxMagnitude = 1e18;

// False if any is NaN or too large.
template <class... Numbers>
bool usable(Numbers... numbers) {
    return (std::fabs(numbers) + ...) <= maxMagnitude;
}

inline bool usable(Floats lanes) { return all(magnitude(lanes) <= static_cast<float>(maxMagnitude)); }

// `names` has a word for each value, or any phrase if there is only one.
[[noreturn, gnu::cold]] void failUnusable(const char* call, const char* names, std::initializer_list<double> values);

template <class... Numbers>
void requireUsable(const char* call, const char* names, Numbers... numbers) {
    if (!usable(numbers...)) [[unlikely]]
        failUnusable(call, names, {static_cast<double>(numbers)...});
}

void requireUsable(const char* call, const char* name, const Vec3& vector);
void requireUsable(const char* call, const char* name, const Color& color);
void requirePositive(const char* call, const char* name, double value);

[[noreturn, gnu::cold]] void failNegative(const char* call, const char* name, double value);

inline void requireNotNegative(const char* call, const char* name, double value) {
    if (!(value >= 0 && value <= maxMagnitude)) [[unlikely]]
        failNegative(call, name, value);
}

struct SineAndCosine {
    double sine = 0, cosine = 1;
};

inline constexpr double maxQuickAngle = 1e6;

// To the precision of a float, which is all that records keep, and several times quicker than the C library's.
[[gnu::always_inline]] inline SineAndCosine quickSineAndCosine(double angle) {
    constexpr double shift = 6755399441055744;  // 1.5 * 2^52 rounds to a whole number, left in the lowest bits
    const double shifted = angle * (1 / pi) + shift;
    const double x = angle - (shifted - shift) * pi, xx = x * x;
    // The Taylor series of both at once, over a half turn.
    const Pair low = (Pair{1, 1} + xx * Pair{-1. / 6, -1. / 2}) +
                     xx * xx * (Pair{1. / 120, 1. / 24} + xx * Pair{-1. / 5040, -1. / 720});
    const Pair high = Pair{1. / 362880, 1. / 40320} + xx * Pair{-1. / 39916800, -1. / 3628800} +
                      xx * xx * Pair{1. / 6227020800, 1. / 479001600};
    const double sign = 1.0 - 2.0 * static_cast<int>(__builtin_bit_cast(std::uint64_t, shifted) & 1);
    const Pair sum = (low + (xx * xx) * (xx * xx) * high) * Pair{x * sign, sign};
    return {sum[0], sum[1]};
}

// The same direction, as an angle that quickSineAndCosine takes.
inline double quickAngle(double angle) {
    return std::fabs(angle) > maxQuickAngle ? std::atan2(std::sin(angle), std::cos(angle)) : angle;
}

inline SineAndCosine sineAndCosine(double angle) { return quickSineAndCosine(quickAngle(angle)); }

// No channel may be NaN.
inline std::uint32_t packColor(double r, double g, double b, double a) {
    const auto scaled = [](Pair pair) { return (pair < 1.0 ? pair : Pair{1, 1}) * 255.0 + 0.5; };
    return bytesOf(intsOf(scaled(Pair{r, g}), scaled(Pair{b, a})));
}

inline Color unpackColor(std::uint32_t color) {
    return {(color & 255) / 255.0, (color >> 8 & 255) / 255.0, (color >> 16 & 255) / 255.0, (color >> 24) / 255.0};
}

inline std::uint32_t multiplyColors(std::uint32_t a, std::uint32_t b) {
    if (a == UINT32_MAX) return b;
    std::uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

inline bool isOpaque(std::uint32_t color) { return color >= 0xff000000; }
inline uint usesOfColor(std::uint32_t color) { return isOpaque(color) ? 0 : useBlending; }

}  // namespace corsac::draw
