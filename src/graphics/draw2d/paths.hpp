#pragma once

// Records paths for the vertex shader to expand, as frame/path_records.hpp describes.
//
// Each function gives false, having recorded nothing, for a path that has to be cut into triangles instead or that has
// a bad number.

#include "draw2d/recorder.hpp"

#include <corsac/shapes.hpp>

namespace corsac::draw {

bool tryStroke(const char* call, Context& context, const Affine2& transform, std::span<const Vec2> points,
               const LineOptions& options);

// It takes a polygon whose whole outline is in plain view of one point, as that of a convex one, a star or an L is.
bool tryFill(const char* call, Context& context, const Affine2& transform, std::span<const Vec2> points);

// The upright box around a line of this width through the points, miters aside. A texture is stretched over it.
Rect textureBounds(std::span<const Vec2> points, double width);

}  // namespace corsac::draw
