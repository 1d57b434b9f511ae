#include "shapes/outline.hpp"

#include <cmath>

namespace corsac::shapes {

void findCorners(std::span<const Vec2> points, bool closed, double pixel, std::vector<Corner>& corners) {
    const auto apart = [least = pixel * pixel * 1e-4](Vec2 a, Vec2 b) { return dot(a - b, a - b) > least; };
    corners.resize(points.size());
    std::size_t count = 0;
    for (const Vec2& point : points)
        if (count == 0 || apart(point, corners[count - 1].at)) corners[count++].at = point;
    while (closed && count > 1 && !apart(corners[0].at, corners[count - 1].at)) --count;
    corners.resize(count);

    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 edge = corners[i + 1 < count ? i + 1 : 0].at - corners[i].at;
        corners[i].length = std::sqrt(dot(edge, edge));
        corners[i].direction = corners[i].length > 0 ? edge * (1 / corners[i].length) : Vec2{1, 0};
    }
}

void TriangleList::grow() {
    room_.resize(2 * capacity_ + 64);
    capacity_ = room_.size();
}

}  // namespace corsac::shapes
