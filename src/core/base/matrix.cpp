#include <corsac/matrix.hpp>

#include "base/fail.hpp"

#include <corsac/vector.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <bit>
#include <initializer_list>

namespace corsac {

namespace {

glm::dmat4 widened(const Mat4& matrix) { return std::bit_cast<glm::mat4>(matrix); }

bool isFinite(const Mat4& matrix) {
    return std::ranges::all_of(matrix.m, [](float element) { return std::isfinite(element); });
}

Mat4 narrowed(const glm::dmat4& wide, const char* call, std::initializer_list<double> arguments, const char* remedy) {
    const auto matrix = std::bit_cast<Mat4>(glm::mat4(wide));
    if (isFinite(matrix)) return matrix;
    std::string list;
    for (const double argument : arguments) list += fmt::format("{}{}", list.empty() ? "" : ", ", argument);
    fail("mat4.{}: the arguments ({}) give no finite matrix; pass {}", call, list, remedy);
}

// Like math::normalized, for lengths whose square a double cannot hold. What is not finite stays so.
Vec3 direction(Vec3 v) {
    if (v == Vec3{}) return v;
    return math::normalized(v / std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}));
}

glm::dvec3 toGlm(Vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace

Mat4 operator*(const Mat4& a, const Mat4& b) {
    return std::bit_cast<Mat4>(std::bit_cast<glm::mat4>(a) * std::bit_cast<glm::mat4>(b));
}

namespace math::mat4 {

Mat4 ortho(double left, double right, double bottom, double top, double near, double far) {
    return narrowed(glm::orthoRH_ZO(left, right, bottom, top, near, far), "ortho",
                    {left, right, bottom, top, near, far}, "three pairs of different finite numbers");
}

Mat4 perspective(double fovY, double aspect, double near, double far) {
    if (fovY >= pi) fail("mat4.perspective: fovY is {:g}; pass an angle in radians below pi, such as pi / 3", fovY);
    const double focal = 1 / std::tan(fovY / 2);
    const double depth = std::isinf(far) ? -1 : far / (near - far);
    return narrowed({focal / aspect, 0, 0, 0, 0, focal, 0, 0, 0, 0, depth, -1, 0, 0, depth * near, 0}, "perspective",
                    {fovY, aspect, near, far}, "a field of view and an aspect above 0, and a near less than far");
}

Mat4 lookAt(Vec3 eye, Vec3 center, Vec3 up) {
    const Vec3 forward = eye == center ? Vec3{0, 0, -1} : direction(center - eye);
    Vec3 right = cross(forward, direction(up));
    // Straight down puts -Z at the top of the picture, as tipping the default camera forwards would.
    if (length(right) < 1e-9)
        right = cross(forward, std::abs(forward.y) > 0.9 ? Vec3{0, 0, sign(forward.y)} : Vec3{0, 1, 0});
    const glm::dmat4 turn = glm::lookAtRH(glm::dvec3(0), toGlm(forward), toGlm(cross(right, forward)));
    return narrowed(glm::translate(turn, toGlm(-eye)), "lookAt",
                    {eye.x, eye.y, eye.z, center.x, center.y, center.z, up.x, up.y, up.z}, "finite vectors");
}

Mat4 translate(double x, double y, double z) {
    return narrowed(glm::translate(glm::dmat4(1), {x, y, z}), "translate", {x, y, z}, "finite numbers");
}

Mat4 rotate(double angle, double x, double y, double z) {
    const Vec3 axis = direction({x, y, z});
    if (axis == Vec3{}) return {};
    return narrowed(glm::rotate(glm::dmat4(1), angle, toGlm(axis)), "rotate", {angle, x, y, z}, "finite numbers");
}

Mat4 scale(double x, double y, double z) {
    return narrowed(glm::scale(glm::dmat4(1), {x, y, z}), "scale", {x, y, z}, "finite numbers");
}

Mat4 inverse(const Mat4& matrix) {
    const auto result = std::bit_cast<Mat4>(glm::mat4(glm::inverse(widened(matrix))));
    if (!isFinite(result)) fail("mat4.inverse: the matrix has no inverse; check it for a scale of 0 or a NaN");
    return result;
}

Vec3 transformPoint(const Mat4& matrix, Vec3 point) {
    const glm::dvec4 v = widened(matrix) * glm::dvec4(toGlm(point), 1);
    return Vec3{v.x, v.y, v.z} / v.w;
}

Vec3 transformDirection(const Mat4& matrix, Vec3 direction) {
    const glm::dvec4 v = widened(matrix) * glm::dvec4(toGlm(direction), 0);
    return {v.x, v.y, v.z};
}

}  // namespace math::mat4

}  // namespace corsac
