#pragma once

#include "physics3d/convex.hpp"

namespace corsac::physics3d {

// The flat faces of a box, a polyhedron or a triangle.
void eachFace(const Convex& piece, Visitor<const Polygon&> visit);

}  // namespace corsac::physics3d
