#pragma once

#include <corsac/math.hpp>
#include <corsac/ramp.hpp>

namespace corsac::draw {

inline constexpr std::size_t maxRampValues = 32;

void checkRamp(const char* call, const char* name, const Ramp<double>& ramp);
void checkRamp(const char* call, const char* name, const Ramp<Color>& ramp);

// Of a checked ramp. One with no values gives zeros.
double valueAt(const Ramp<double>& ramp, double place);
Color valueAt(const Ramp<Color>& ramp, double place);

inline double mix(double from, double to, double share) { return from + (to - from) * share; }
Color mix(const Color& from, const Color& to, double share);

}  // namespace corsac::draw
