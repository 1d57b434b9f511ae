#include "physics2d/convex.hpp"

#include <algorithm>
#include <limits>

namespace corsac::physics2d {

namespace {

// Lengths below this are rounding.
constexpr double hair = 1e-9;

// Keeps the face of `faces` that `other` is farthest outside. `sign` is 1 if the faces are the obstacle's.
void findSeparatingFace(const Convex& faces, const Convex& other, double sign, Gap& best) {
    for (int i = 0; faces.count > 1 && i < faces.count; ++i) {
        const Vec2 start = faces.points[i], normal = -perpendicular(normalized(faces.after(i) - start));
        const auto height = [&](Vec2 point) { return dot(point - start, normal); };
        const Vec2 lowest = std::ranges::min(other.corners(), {}, height);
        if (const double distance = height(lowest); distance > best.distance)
            best = {distance, normal * sign, sign > 0 ? lowest - normal * distance : lowest};
    }
}

// Keeps the nearest pair of a corner of `corners` and a point on an edge of `edges`. Here `distance` is squared, and
// `normal` has the length of the distance.
void findNearestPair(const Convex& edges, const Convex& corners, double sign, Gap& best) {
    for (int i = 0; i < (edges.count == 2 ? 1 : edges.count); ++i) {
        const Vec2 start = edges.points[i], along = edges.after(i) - start;
        const double scale = edges.count > 1 ? 1 / dot(along, along) : 0;
        for (const Vec2 corner : corners.corners()) {
            const Vec2 foot = start + along * std::clamp(dot(corner - start, along) * scale, 0.0, 1.0);
            if (const Vec2 apart = corner - foot; dot(apart, apart) < best.distance)
                best = {dot(apart, apart), apart * sign, sign > 0 ? foot : corner};
        }
    }
}

}  // namespace

Convex Convex::of(std::span<const Vec2> points, double radius) {
    Convex convex{.count = static_cast<int>(points.size()), .radius = radius};
    std::ranges::copy(points, convex.points.begin());
    return convex;
}

Convex Convex::box(Vec2 size, double radius) {
    const double x = size.x / 2 - radius, y = size.y / 2 - radius;
    return {{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}}, 4, radius};
}

Convex Convex::capsule(double radius, double height) {
    const double y = height / 2 - radius;
    return y < 1e-4 ? disc({}, radius) : Convex{{{{0, -y}, {0, y}}}, 2, radius};
}

Convex Convex::placed(Vec2 offset, Vec2 turn) const {
    Convex moved = *this;
    for (int i = 0; i < count; ++i) moved.points[i] = turned(points[i], turn) + offset;
    return moved;
}

Box Box::around(const Convex& convex) {
    Box box;
    for (const Vec2 point : convex.corners()) box.add(point, convex.radius);
    return box;
}

void Box::add(Vec2 point, double radius) { add(Box{point, point}.grown(radius)); }

void Box::add(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
}

Gap gapBetween(const Convex& mover, const Convex& obstacle) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    Gap gap{-infinity, {0, 1}, {}};
    findSeparatingFace(obstacle, mover, 1, gap);
    findSeparatingFace(mover, obstacle, -1, gap);
    if (gap.distance > -hair || gap.distance == -infinity) {
        Gap pair{.distance = infinity};
        findNearestPair(obstacle, mover, 1, pair);
        findNearestPair(mover, obstacle, -1, pair);
        // A face's own normal is exact, where a short difference of two points is not.
        const double distance = std::sqrt(pair.distance);
        const bool isFace = distance < hair || distance < gap.distance + 1e-13;
        gap = {distance, isFace ? gap.normal : pair.normal / distance, pair.point};
    }
    return {gap.distance - mover.radius - obstacle.radius, gap.normal, gap.point + gap.normal * obstacle.radius};
}

std::optional<Impact> sweep(const Convex& mover, Vec2 motion, const Convex& obstacle, double margin, double slack) {
    // The distance is a convex function of the fraction, so Newton's method never passes the impact.
    Impact impact;
    for (int round = 0; round < 40; ++round) {
        impact.gap = gapBetween(mover.placed(motion * impact.fraction), obstacle);
        const double room = impact.gap.distance - margin, closing = -dot(motion, impact.gap.normal);
        if (closing <= hair || room - closing * (1 - impact.fraction) > -slack) return std::nullopt;
        if (room < 1e-8) break;
        impact.fraction += room / closing;
    }
    return impact;
}

}  // namespace corsac::physics2d
