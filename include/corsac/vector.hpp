#pragma once

// Functions of numbers, angles and vectors. Angles are in radians, and turn from +X towards +Y.

#include <corsac/math.hpp>

#include <cmath>

namespace corsac::math {

inline constexpr double tau = 2 * pi;

constexpr double clamp(double x, double low, double high) { return x < low ? low : x > high ? high : x; }
constexpr double sign(double x) { return x > 0 ? 1 : x < 0 ? -1 : 0; }

/// Exactly `a` at 0 and `b` at 1. `t` is not clamped.
constexpr double lerp(double a, double b, double t) { return t == 1 ? b : a + (b - a) * t; }
/// The `t` at which lerp gives `x`, or 0 if `a` equals `b`.
constexpr double inverseLerp(double a, double b, double x) { return a == b ? 0 : (x - a) / (b - a); }
constexpr double remap(double x, double fromA, double fromB, double toA, double toB) {
    return lerp(toA, toB, inverseLerp(fromA, fromB, x));
}
/// Eases from 0 at `a` to 1 at `b`.
constexpr double smoothstep(double a, double b, double x) {
    if (a == b) return x < a ? 0 : 1;
    const double t = clamp(inverseLerp(a, b, x), 0, 1);
    return t * t * (3 - 2 * t);
}
/// Moves by at most `step`, and never past the target.
constexpr double moveTowards(double x, double target, double step) { return clamp(target, x - step, x + step); }
/// Closes in on the target along the same curve at any frame rate. The gap shrinks by a factor of e in 1 / `rate` s.
inline double damp(double x, double target, double rate, double dt) {
    return lerp(x, target, 1 - std::exp(-rate * dt));
}
/// Brings `x` to `low` or above and below `high`, by adding a multiple of their difference.
inline double wrap(double x, double low, double high) {
    if (low == high) return low;
    const double wrapped = x - std::floor((x - low) / (high - low)) * (high - low);
    return wrapped >= high || wrapped < low ? low : wrapped;
}

/// The same direction, from -pi to just under pi.
inline double wrapAngle(double angle) { return wrap(angle, -pi, pi); }
/// The shorter turn from one angle to the other.
inline double angleDifference(double from, double to) { return wrapAngle(to - from); }
inline double lerpAngle(double from, double to, double t) { return from + angleDifference(from, to) * t; }

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

inline Vec2 fromAngle(double angle, double length = 1) { return Vec2{std::cos(angle), std::sin(angle)} * length; }
inline double angle(Vec2 v) { return std::atan2(v.y, v.x); }
/// A quarter turn.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
inline Vec2 rotated(Vec2 v, double angle) { return v * std::cos(angle) + perpendicular(v) * std::sin(angle); }

template <class V>
concept Vector = requires(V v) {
    dot(v, v);
};

template <Vector V>
constexpr double lengthSquared(V v) {
    return dot(v, v);
}
template <Vector V>
double length(V v) {
    return std::sqrt(dot(v, v));
}
template <Vector V>
double distance(V a, V b) {
    return length(b - a);
}
/// Of length 1, or zero if `v` is.
template <Vector V>
V normalized(V v) {
    const double size = length(v);
    return size == 0 ? V{} : v / size;
}
/// Shortened to `maxLength` if it is longer.
template <Vector V>
V limited(V v, double maxLength) {
    const double size = length(v);
    return size > maxLength && size > 0 ? v * (maxLength / size) : v;
}
/// Bounced off a surface whose normal has length 1.
template <Vector V>
constexpr V reflected(V v, V normal) {
    return v - normal * (2 * dot(v, normal));
}
template <Vector V>
constexpr V lerp(V a, V b, double t) {
    return t == 1 ? b : a + (b - a) * t;
}
template <Vector V>
V moveTowards(V v, V target, double step) {
    return distance(v, target) <= step ? target : v + normalized(target - v) * step;
}

/// Turned counter-clockwise as seen from the axis's tip. A zero axis turns nothing.
inline Vec3 rotated(Vec3 v, double angle, Vec3 axis) {
    const Vec3 k = normalized(axis);
    return v + cross(k, v) * std::sin(angle) + cross(k, cross(k, v)) * (1 - std::cos(angle));
}

}  // namespace corsac::math
