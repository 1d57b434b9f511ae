#pragma once

#include "base/fail.hpp"

#include <corsac/track.hpp>

#include <cmath>

namespace corsac::track {

using bits::startLine;

inline constexpr int maxBlocks = 65536;
inline constexpr std::size_t maxStrips = 64;
inline constexpr double maxSize = 1e6;    // of a length, a height or a curve
inline constexpr double maxAlong = 1e12;  // where a double still holds a thousandth of a unit
inline constexpr Bits stripBits = startLine - 1;

inline void requireWithin(std::string_view call, std::string_view name, double value, double low, double high) {
    if (!(value >= low && value <= high)) [[unlikely]]
        fail("{}: {} is {:g}; pass a number from {:g} to {:g}", call, name, value, low, high);
}

inline void requireAlong(const char* call, double along) { requireWithin(call, "along", along, -maxAlong, maxAlong); }

inline void requirePoint(const char* call, double across, double along, double lift) {
    requireWithin(call, "across", across, -maxAlong, maxAlong);
    requireAlong(call, along);
    requireWithin(call, "lift", lift, -maxAlong, maxAlong);
}

void checkColor(std::string_view call, const Color& color);
void checkStrip(std::string_view call, const Strip& strip);
// `earlier` are the marks that it must not clash with.
void checkMark(std::string_view call, const Mark& mark, std::span<const Mark> earlier);
void checkType(std::string_view call, Bits type, std::span<const Strip> profile);

// Checks the options, and fills in the width and the profile.
Options completed(std::string_view call, Options options);

}  // namespace corsac::track
