#pragma once

#include "frame/optics.hpp"

#include <corsac/vector.hpp>

#include <algorithm>

namespace corsac::render {

struct Sphere {
    Vec3 center;
    double radius;
};

// One row of a matrix, or a sum of rows.
inline draw::HalfSpace matrixRow(const draw::Matrix& m, int i) { return {{m[i], m[4 + i], m[8 + i]}, m[12 + i]}; }
inline double valueAt(const draw::HalfSpace& row, const Vec3& point) {
    return math::dot(row.normal, point) + row.offset;
}

// Where a view shows the spheres that lights reach. Positions are relative to its origin.
class SphereSight {
public:
    explicit SphereSight(const draw::Optics& optics)
        : x(matrixRow(optics.toClip, 0)), y(matrixRow(optics.toClip, 1)), w(matrixRow(optics.toClip, 3)),
          curvature_(optics.curvature) {
        const draw::HalfSpace z = matrixRow(optics.toClip, 2);
        const auto plane = [](const draw::HalfSpace& a, double times, const draw::HalfSpace& b) {
            const Vec3 normal = a.normal + b.normal * times;
            const double length = std::max(math::length(normal), 1e-30);
            return draw::HalfSpace{normal / length, (a.offset + b.offset * times) / length};
        };
        planes = {plane(z, 0, z), plane(w, -1, z), plane(w, 1, x), plane(w, -1, x), plane(w, 1, y), plane(w, -1, y)};
    }

    // On bent ground a sphere is sheared by the slope. This holds what it becomes.
    Sphere bent(const Sphere& flat) const {
        const auto& [rate, eye] = curvature_;
        if (rate == 0) return flat;
        const Vec3 at = curvature_.bent(flat.center);
        return {at, flat.radius * (1 + rate * (2 * std::hypot(at.x - eye.x, at.z - eye.y) + flat.radius))};
    }
    // How far a bent sphere is at least from all that the view shows. It is in sight only if this is not positive.
    double gapTo(const Sphere& sphere) const {
        double least = INFINITY;
        for (const draw::HalfSpace& plane : planes) least = std::min(least, valueAt(plane, sphere.center));
        return -least - sphere.radius;
    }

    draw::HalfSpace x, y, w;                // rows of its matrix
    std::array<draw::HalfSpace, 6> planes;  // with normals of length 1; the near one is first

private:
    draw::Curvature curvature_;
};

// The smallest sphere around all that a lamp lights.
inline Sphere reachOf(const draw::Lamp& lamp, const Vec3& origin) {
    const Vec3 apex = lamp.light.position - origin;
    const double length = lamp.light.radius, cosine = std::cos(lamp.angle);
    if (cosine <= 0) return {apex, length};
    if (lamp.angle > pi / 4) return {apex + lamp.axis * (length * cosine), length * std::sin(lamp.angle)};
    return {apex + lamp.axis * (length / (2 * cosine)), length / (2 * cosine)};
}

}  // namespace corsac::render
