#pragma once

// The checks of numbers on their way into a world. Each gives its value back, or throws an error that names the call.

#include <corsac/math.hpp>
#include <corsac/physics.hpp>

#include <cmath>

namespace corsac::physics {

// The largest coordinate, size or speed. A double still tells a thousandth of a millimetre apart there.
inline constexpr double reach = 1e9;
// The largest force, torque, impulse or mass. The solvers' products of such numbers stay finite.
inline constexpr double strongest = 1e18;

[[noreturn]] void refuseRange(double value, double low, double high, const char* call, const char* name);
[[noreturn]] void refuseVector(Vec2 value, double most, const char* call, const char* name);
[[noreturn]] void refuseVector(Vec3 value, double most, const char* call, const char* name);

inline double within(double value, double low, double high, const char* call, const char* name) {
    if (!(value >= low && value <= high)) refuseRange(value, low, high, call, name);
    return value;
}

inline double finite(double value, const char* call, const char* name, double most = reach) {
    return within(value, -most, most, call, name);
}

inline Vec2 finite(Vec2 value, const char* call, const char* name, double most = reach) {
    if (!(std::abs(value.x) <= most && std::abs(value.y) <= most)) refuseVector(value, most, call, name);
    return value;
}

inline Vec3 finite(Vec3 value, const char* call, const char* name, double most = reach) {
    if (!(std::abs(value.x) <= most && std::abs(value.y) <= most && std::abs(value.z) <= most))
        refuseVector(value, most, call, name);
    return value;
}

inline double notNegative(double value, const char* call, const char* name, double most = reach) {
    return within(value, 0, most, call, name);
}

// Its radius must be at least `least`, and its height at least twice the radius.
Capsule checked(Capsule capsule, double least, const char* call);
// Either end may be infinite, and is then brought within `reach`.
Limits checked(Limits limits, const char* call);

}  // namespace corsac::physics
