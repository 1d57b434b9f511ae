#pragma once

// The matrices of a view and of its shadows.

#include "draw/view.hpp"

namespace corsac::draw {

// Column-major, in doubles.
using Matrix = std::array<double, 16>;

// The GPU sees only positions relative to `origin`, a whole-numbered point near the camera. That keeps a scene far from
// the world's origin precise, and keeps whole-numbered positions exact.
struct Optics {
    Vec3 origin;
    Matrix toClip;  // from relative positions, to y up and depth from 0 (near) to 1
    Vec3 eye;       // relative
    Vec3 forward;
    bool perspective = false;  // or any other matrix that is not the 2D view's
};

Optics opticsOf(const ViewSetup& setup, const Layout& layout, bool overlay);

struct Cascade {
    Matrix toClip;  // as in Optics
    double far;     // along the view axis
    double texel;   // its size in the world
};

std::array<double, 4> shadowSplitsOf(const ViewSetup& setup);
std::array<Cascade, 4> fitCascades(const ViewSetup& setup, const Layout& layout, const Optics& optics);

Projection project(const View& view, const TargetSize& target, Vec3 point);
Ray pickRay(const View& view, const TargetSize& target, Vec2 point);

}  // namespace corsac::draw
