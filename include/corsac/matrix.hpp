#pragma once

#include <corsac/math.hpp>
#include <corsac/near_far.hpp>

namespace corsac {

/// Transforms by `b`, then by `a`.
Mat4 operator*(const Mat4& a, const Mat4& b);

/// Angles are in radians. Arguments that would give a matrix that is not finite are errors.
namespace math::mat4 {

constexpr Mat4 identity() { return {}; }
Mat4 ortho(double left, double right, double bottom, double top, double near, double far);
/// `far` may be infinite.
Mat4 perspective(double fovY, double aspect, double near, double far);
/// Always orthonormal: looks along -Z if `eye` equals `center`, and picks another up if `up` is along the view.
Mat4 lookAt(Vec3 eye, Vec3 center, Vec3 up = {0, 1, 0});

Mat4 translate(double x, double y, double z);
/// Counter-clockwise as seen from the tip of the axis `x, y, z`. A zero axis turns nothing.
Mat4 rotate(double angle, double x, double y, double z);
Mat4 scale(double x, double y, double z);

inline Mat4 mul(const Mat4& a, const Mat4& b) { return a * b; }
Mat4 inverse(const Mat4& matrix);

/// Includes the division by w.
Vec3 transformPoint(const Mat4& matrix, Vec3 point);
/// Leaves out the translation.
Vec3 transformDirection(const Mat4& matrix, Vec3 direction);

}  // namespace math::mat4

}  // namespace corsac
