#pragma once

// What the bindings need of a world's insides.

#include "physics/ids.hpp"

#include <corsac/physics2d.hpp>

namespace corsac::physics2d {

// It works on a released world too.
physics::Ids& idsIn(const World& world);

// The body's x, y and angle, which stay current and at that address for as long as any handle of it lives. The x is NaN
// once it is destroyed.
const double* shownPlacement(const Body& body);

}  // namespace corsac::physics2d
