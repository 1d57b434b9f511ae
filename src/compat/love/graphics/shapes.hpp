#pragma once

// LÖVE's shapes, cut into the triangles that it makes of them, so that they cover the same pixels.

#include "love/graphics/painter.hpp"

namespace corsac::love {

enum class Outline : bool { No, Yes };
enum class ArcKind : std::uint8_t { Pie, Open, Closed };

// Without `segments`, there are as many as the size on the screen calls for.
using Segments = std::optional<int>;

// It is closed if its last point is its first. It needs two points.
void drawPolyline(Painter& painter, std::span<const Point> points);
// Its last point must be its first. It is filled as a fan, so it should be convex.
void drawPolygon(Painter& painter, Outline outline, std::span<const Point> points);

inline void fillRectangle(Painter& painter, float x, float y, float width, float height) {
    const Affine& to = painter.transform().flat;
    const Point left = to.right * x, right = to.right * (x + width), top = to.down * y, bottom = to.down * (y + height);
    painter.plain(left + bottom + to.origin, right + bottom + to.origin, left + top + to.origin,
                  right + top + to.origin, painter.settings.packedColor);
    ++painter.stats.draws;
}
void drawRectangle(Painter& painter, Outline outline, Point corner, Point size, Point radii, Segments segments);
void drawEllipse(Painter& painter, Outline outline, Point centre, Point radii, Segments segments);
void drawArc(Painter& painter, Outline outline, ArcKind kind, Point centre, float radius, float from, float to,
             Segments segments);

// `colors` is empty, or has one for each point.
void drawPoints(Painter& painter, std::span<const Point> points, std::span<const gfx::Float4> colors);

}  // namespace corsac::love
