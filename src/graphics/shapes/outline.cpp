#include "shapes/outline.hpp"

#include <cmath>

namespace corsac::shapes {

void findCorners(std::span<const Vec2> points, bool closed, double pixel, std::vector<Corner>& corners) {
    const auto apart = [least = pixel * pixel * 1e-4](Vec2 a, Vec2 b) { return dot(a - b, a - b) > least; };
    corners.clear();
    for (const Vec2 point : points)
        if (corners.empty() || apart(point, corners.back().at)) corners.push_back({point});
    while (closed && corners.size() > 1 && !apart(corners.front().at, corners.back().at)) corners.pop_back();

    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 edge = corners[i + 1 < corners.size() ? i + 1 : 0].at - corners[i].at;
        corners[i].length = std::sqrt(dot(edge, edge));
        corners[i].direction = corners[i].length > 0 ? edge * (1 / corners[i].length) : Vec2{1, 0};
    }
}

}  // namespace corsac::shapes
