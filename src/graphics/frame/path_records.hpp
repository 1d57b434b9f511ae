#pragma once

// Polylines and polygons are recorded as one Quad for each point, and shaders/path_vertex.glsl expands each into the
// segment or sector that reaches to the next point. It reads the neighbouring records, so a path's must stay in a row.
//
//            x, y       ux, uy, vx                       vy
//   stroke   the point  the pen                          the link, as a whole number
//   fill     the point  the centre; area over perimeter  likewise
//
// The pen is the matrix with the columns (ux, uy) and (0, vx). It takes a unit circle to the stroke's round cap, which
// a transform may have made an ellipse.
//
// A textured path's records are of kindRichTriangle. The `uv` of their Corners holds the two columns of the matrix that
// takes a step to uv, and then the point where uv is 0.

#include "frame/records.hpp"

#include <corsac/math.hpp>

namespace corsac::draw {

#include "frame/path_flags.inc"

inline bool isPath(const Quad& quad) { return (quad.style & stylePathMask) == stylePath; }

// A box around what a record of a path draws, miters included, but not its antialiased edge. The rest of its path must
// lie on either side of it in memory.
Rect pathBounds(const Quad* record);

}  // namespace corsac::draw
