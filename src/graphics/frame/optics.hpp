#pragma once

// The matrices of a view and of its shadows.

#include "frame/view.hpp"

namespace corsac::draw {

// Column-major, in doubles.
using Matrix = std::array<double, 16>;

// How the flat world is bent for a view. Positions are relative, as in Optics.
struct Curvature {
    double rate = 0;  // as ViewSetup::curvature
    Vec2 eye;         // its x and z

    double dropAt(double x, double z) const { return rate * ((x - eye.x) * (x - eye.x) + (z - eye.y) * (z - eye.y)); }
    Vec3 bent(const Vec3& point) const { return {point.x, point.y - dropAt(point.x, point.z), point.z}; }
};

// The GPU sees only positions relative to `origin`, a whole-numbered point near the camera. That keeps a scene far from
// the world's origin precise, and keeps whole-numbered positions exact.
struct Optics {
    Vec3 origin;
    Matrix toClip;  // from relative positions, to y up and depth from 0 (near) to 1
    Vec3 eye;       // relative
    Vec3 forward;
    bool perspective = false;  // or any other matrix that is not the 2D view's
    Curvature curvature;       // which comes before the matrix
};

// Whether a matrix such as Optics::toClip shows the world as in a mirror.
bool isMirrored(const Matrix& toClip);

Optics opticsOf(const ViewSetup& setup, const Layout& layout, bool overlay);

// The points for which dot(normal, point) + offset is not negative.
struct HalfSpace {
    Vec3 normal;
    double offset = 0;
};

// A shadow map spans this many times the depth that ShadowOptions::bias is a share of. The extra lies towards the
// light, for distant casters, and mesh.glsl flattens those that are further still onto the near plane. A larger number
// would leave too few of a float's bits for the bias.
inline constexpr double shadowDepthScale = 16;

// The line along which the cascades follow each other. Their distances count from `start` past Optics::eye.
struct ShadowAxis {
    Vec3 forward;
    double start = 0;
};

struct Cascade {
    Matrix toClip;  // as in Optics
    double far;     // along the view axis
    double texel;   // its size in the world
    // Around all that can shade what the camera sees of it, which is far less than its map covers.
    std::array<HalfSpace, 16> casters{};
};

std::array<double, 4> shadowSplitsOf(const ViewSetup& setup);
ShadowAxis shadowAxisOf(const ViewSetup& setup, const Optics& optics);
std::array<Cascade, 4> fitCascades(const ViewSetup& setup, const Layout& layout, const Optics& optics);

Projection project(const View& view, const TargetSize& target, Vec3 point);
Ray pickRay(const View& view, const TargetSize& target, Vec2 point);

}  // namespace corsac::draw
