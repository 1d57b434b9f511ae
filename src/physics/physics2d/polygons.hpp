#pragma once

// Work on lists of finite points.

#include "physics2d/convex.hpp"

#include <vector>

namespace corsac::physics2d {

// Positive if the points run anticlockwise.
double signedArea(std::span<const Vec2> points);

// Leaves out each point that is no more than `least` from the last one kept.
std::vector<Vec2> welded(std::span<const Vec2> points, bool isClosed, double least);
// Likewise, and also each point at which the line goes straight on or straight back.
std::vector<Vec2> simplified(std::span<const Vec2> points, bool isClosed, double least);

// Anticlockwise.
std::vector<Vec2> hullOf(std::vector<Vec2> points);

// A point at which two edges of the polygon pass through each other. Edges that only touch do not count.
std::optional<Vec2> findCrossing(std::span<const Vec2> polygon);

// Cuts an anticlockwise polygon into few pieces. It gives none if they would not cover exactly the polygon.
std::vector<Convex> convexPieces(std::span<const Vec2> polygon);

}  // namespace corsac::physics2d
