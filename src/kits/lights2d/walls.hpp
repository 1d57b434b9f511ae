#pragma once

#include <corsac/math.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace corsac::lights2d {

// The solid side is on its left.
struct Edge {
    Vec2 a, b;
};

struct Box {
    static Box around(std::span<const Edge> edges);
    bool reaches(Vec2 center, double radius) const {
        return center.x + radius >= low.x && center.x - radius <= high.x && center.y + radius >= low.y &&
               center.y - radius <= high.y;
    }

    Vec2 low, high;
};

void appendLoop(std::vector<Edge>& edges, std::span<const Vec2> loop);

// Edges that stay where they are, under a tree of boxes.
class Walls {
public:
    Walls() = default;
    explicit Walls(const std::vector<std::vector<Vec2>>& loops);

    // Appends all that are within the radius, and some more.
    void findAround(Vec2 center, double radius, std::vector<Edge>& found) const;
    std::size_t size() const { return edges_.size(); }

private:
    // Its first child follows it.
    struct Branch {
        Box box;
        std::uint32_t first = 0, count = 0;  // of the edges of a leaf
        std::uint32_t next = 0;              // the first branch that is not under it
    };

    void divide(std::size_t first, std::size_t count);

    std::vector<Edge> edges_;
    std::vector<Branch> branches_;
};

}  // namespace corsac::lights2d
