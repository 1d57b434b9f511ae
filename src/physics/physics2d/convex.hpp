#pragma once

// Distances, casts and rays against convex pieces, in metres. Unlike the solver's, they see no skin around a polygon.

#include <corsac/vector.hpp>

#include <array>
#include <optional>
#include <span>

namespace corsac::physics2d {

using math::cross, math::dot, math::length, math::normalized, math::perpendicular;

// A point, a segment or an anticlockwise polygon, grown by a radius.
struct Convex {
    static constexpr int most = 8;

    std::array<Vec2, most> points;
    int count = 0;
    double radius = 0;

    static Convex of(std::span<const Vec2> points, double radius = 0);
    static Convex disc(Vec2 center, double radius) { return of({&center, 1}, radius); }
    static Convex box(Vec2 size, double radius = 0);
    // It is a disc if the height leaves no straight part.
    static Convex capsule(double radius, double height);

    std::span<const Vec2> corners() const { return {points.data(), static_cast<std::size_t>(count)}; }
    Vec2 after(int index) const { return points[index + 1 == count ? 0 : index + 1]; }
    // Turned about the origin by the angle with that cosine and sine, and then moved.
    Convex placed(Vec2 offset, Vec2 turn = {1, 0}) const;
};

struct Box {
    Vec2 low = {1e300, 1e300}, high = {-1e300, -1e300};

    static Box around(const Convex& convex);
    void add(Vec2 point, double radius = 0);
    void add(const Box& other);
    bool isEmpty() const { return low.x > high.x; }
    Vec2 center() const { return (low + high) / 2; }
    bool contains(Vec2 point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }
    Box grown(double margin) const { return {low - Vec2{margin, margin}, high + Vec2{margin, margin}}; }
};

// Turns `v` by the angle whose cosine and sine are in `turn`.
constexpr Vec2 turned(Vec2 v, Vec2 turn) { return v * turn.x + perpendicular(v) * turn.y; }

struct Gap {
    double distance = 0;  // negative where they overlap
    Vec2 normal;          // out of the obstacle
    Vec2 point;           // on the obstacle
};

Gap gapBetween(const Convex& mover, const Convex& obstacle);

struct Impact {
    double fraction = 0;
    Gap gap;
};

// Slides `mover` by `motion` until it is `margin` from the obstacle. It misses if it would come no more than `slack`
// nearer than that, so that it can glide along a surface and over its seams.
std::optional<Impact> sweep(const Convex& mover, Vec2 motion, const Convex& obstacle, double margin, double slack);

}  // namespace corsac::physics2d
