#pragma once

// Polygons, Bézier curves and matrices in single precision, which round as LÖVE's do.

#include "love/graphics/transforms.hpp"

#include <span>
#include <vector>

namespace corsac::love {

using PointSpan = std::span<const Point>;

// Three corners for each triangle, cut off as ears in LÖVE's order. It takes three points or more.
std::vector<Point> clipEars(PointSpan polygon);
bool isConvex(PointSpan polygon);

// These take a curve's control points, of which there must be one.
Point pointOnCurve(PointSpan controls, double t);
std::vector<Point> partOfCurve(PointSpan controls, double from, double to);
// The control points of its pieces, once it is halved `depth` times.
std::vector<Point> halveCurve(PointSpan controls, int depth);

Matrix inverseOf(const Matrix& matrix);

}  // namespace corsac::love
