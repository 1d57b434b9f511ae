#pragma once

#include "model/transform.hpp"

#include <span>

namespace corsac::model {

// A ray, for testing boxes. Distances are in lengths of its direction.
class BoxRay {
public:
    // It is good for boxes inside `whole`. Its origin may be far outside.
    BoxRay(const glm::dvec3& origin, const glm::dvec3& direction, const Box& whole);

    // A distance no greater than that at which it enters the box. It is infinite if it misses.
    double entry(Floats min, Floats max) const {
        const Floats a = (min - forLow_) * perStep_, b = (max - forHigh_) * perStep_;
        const Floats in = lower(a, b), out = higher(a, b);
        const float enters = std::max(std::max(in[0], in[1]), std::max(in[2], 0.0F));
        return enters <= std::min(std::min(out[0], out[1]), out[2]) ? skipped_ + enters * perLength_ : INFINITY;
    }

private:
    // The origin, moved so that every box is a little larger than any rounding could make it.
    Floats forLow_{}, forHigh_{}, perStep_{};
    double skipped_ = 0, perLength_ = 0;
};

// A bounding volume hierarchy, split by the surface area heuristic.
class BoxTree {
public:
    struct Node {
        std::array<float, 3> min;
        std::uint32_t first;  // a leaf's place in `order`, or else the first of two children, which come later
        std::array<float, 3> max;
        std::uint32_t count;  // 0 unless it is a leaf

        Box box() const;
        void setBox(const Box& box);
    };

    BoxTree() = default;
    // No box is empty. A leaf holds at most `leafSize`.
    BoxTree(std::vector<Box> boxes, std::size_t leafSize);

    // Gives nodes of this tree's shape for boxes that have moved.
    void refit(std::span<const Box> boxes, std::vector<Node>& fitted) const;

    // Calls `visit(item)` for the items in leaves that the ray enters by `nearest`, which `visit` may lower.
    template <class Visit>
    void cast(std::span<const Node> fitted, const BoxRay& ray, const double& nearest, const Visit& visit) const {
        struct Waiting {
            std::uint32_t node;
            double entry;
        };
        const auto entering = [&](std::uint32_t node) {
            const Box box = fitted[node].box();
            return Waiting{node, ray.entry(box.min, box.max)};
        };
        std::array<Waiting, maxDepth + 2> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        stack[0] = entering(0);
        for (std::size_t size = 1; size > 0;) {
            const Waiting next = stack[--size];
            if (!(next.entry <= nearest)) continue;
            const Node& node = fitted[next.node];
            for (std::uint32_t i = 0; i < node.count; ++i) visit(order[node.first + i]);
            if (node.count != 0) continue;
            const Waiting a = entering(node.first), b = entering(node.first + 1);
            stack[size++] = a.entry < b.entry ? b : a;
            stack[size++] = a.entry < b.entry ? a : b;
        }
    }

    static constexpr std::size_t maxDepth = 72;

    std::vector<Node> nodes;
    std::vector<std::uint32_t> order;  // of the boxes
};

inline Box BoxTree::Node::box() const {
    constexpr draw::Ints three{-1, -1, -1, 0};
    return {std::bit_cast<Floats>(draw::load<draw::Ints>(&min) & three),
            std::bit_cast<Floats>(draw::load<draw::Ints>(&max) & three)};
}

}  // namespace corsac::model
