#pragma once

#include <corsac/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace corsac {

// Cuts a polygon of n points into n - 2 triangles, wound as it is, and gives three indices for each. Repeated and
// collinear points may give triangles of no area. Where a fan from the first point covers the polygon, it is the
// result. The outline may touch itself, as where a hole is joined to it by a slit. One that crosses itself or is not
// finite still gives n - 2 triangles, but no promise of what they cover.
std::vector<std::uint32_t> triangulate(std::span<const Vec2> points);

}  // namespace corsac
