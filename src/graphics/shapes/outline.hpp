#pragma once

// What stroking and filling share.
//
// Edges are antialiased as in NanoVG: the solid part stops half a pixel short of the true edge, and a fringe one pixel
// wide fades from it to nothing.

#include <corsac/vector.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace corsac::shapes {

struct Triangle {
    std::array<Vec2, 3> points;
    int solidCount = 3;  // the first points are opaque, and the rest transparent
};

struct Tessellation {
    std::span<const Triangle> triangles;
    double opacity = 1;  // below 1 for a shape thinner than a pixel
};

using math::cross, math::dot, math::perpendicular;

// A point, and the edge from it to the next one round the loop.
struct Corner {
    Vec2 at, direction;
    double length = 0;
};

// Leaves out points that are too near the one before to give a direction.
void findCorners(std::span<const Vec2> points, bool closed, double pixel, std::vector<Corner>& corners);

// A point on the edge of the solid part, and the point outside it where the fringe has faded.
struct Rim {
    Vec2 solid, clear;
};

// Writes each triangle in place. `push_back` would build it on the stack and copy it, which takes several times as
// long.
class TriangleList {
public:
    void clear() { count_ = 0; }
    std::span<const Triangle> all() const { return {room_.data(), count_}; }

    [[gnu::always_inline]] void add(const Vec2& a, const Vec2& b, const Vec2& c, int solidCount) {
        if (count_ == capacity_) [[unlikely]]
            grow();
        Triangle& triangle = room_[count_++];
        triangle.points[0] = a, triangle.points[1] = b, triangle.points[2] = c;
        triangle.solidCount = solidCount;
    }
    [[gnu::always_inline]] void addFringe(const Rim& from, const Rim& to) {
        if (from.solid != to.solid) add(from.solid, to.solid, to.clear, 2);
        add(from.solid, to.clear, from.clear, 1);
    }

private:
    void grow();

    std::vector<Triangle> room_;
    std::size_t count_ = 0, capacity_ = 0;
};

}  // namespace corsac::shapes
