#pragma once

// Records paths for the vertex shader to expand, as frame/path_records.hpp describes.
//
// Each function gives false, having recorded nothing, for a path that has to be cut into triangles instead or that has
// a bad number.

#include "draw2d/recorder.hpp"

#include <corsac/shapes.hpp>

namespace corsac::draw {

bool tryStroke(Context& context, const Affine2& transform, std::span<const Vec2> points, const LineOptions& options);

// It takes a polygon whose whole outline is in plain view of its centre, as that of a convex one or a star is.
bool tryFill(Context& context, const Affine2& transform, std::span<const Vec2> points);

}  // namespace corsac::draw
