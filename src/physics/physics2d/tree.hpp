#pragma once

// Walks of Box2D's tree of boxes. Each calls `visit` with the data of the leaves that it reaches.

#include "physics2d/convex.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <utility>

namespace corsac::physics2d {

inline b2Vec2 toB2(Vec2 v) { return {v.x, v.y}; }
inline Vec2 fromB2(b2Vec2 v) { return {v.x, v.y}; }

// Two numbers that one instruction works on.
using Twin = double __attribute__((vector_size(16)));

inline Twin least(Twin a, Twin b) { return a < b ? a : b; }
inline Twin greatest(Twin a, Twin b) { return a > b ? a : b; }

// Visits the nearest leaves first. `costsOf` gives a lower bound of the cost of anything in each of two boxes. `visit`
// gives the most cost that is still of interest, which starts at `limit`. The choice of a child has no branch, since a
// processor could not predict it.
template <class Costs, class Visit>
[[gnu::always_inline]] inline void nearestFirst(const b2DynamicTree& tree, double limit, Costs&& costsOf,
                                                Visit&& visit) {
    struct Waiting {
        int node;
        double cost;
    };
    if (tree.GetRoot() == b2_nullNode) return;
    const b2TreeNode* const nodes = tree.GetNodes();
    // The tree is balanced, so it is far less deep than this.
    std::array<Waiting, 256> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init): clearing it would slow each ray
    stack[0] = {tree.GetRoot(), 0};
    for (std::size_t count = 1; count > 0;) {
        Waiting next = stack[--count];
        while (next.cost <= limit) {
            const b2TreeNode& node = nodes[next.node];
            if (node.IsLeaf()) {
                limit = visit(node.userData);
                break;
            }
            const Twin costs = costsOf(nodes[node.child1].aabb, nodes[node.child2].aabb),
                       turnedRound{costs[1], costs[0]};
            const int swap = (node.child1 ^ node.child2) & -static_cast<int>(costs[1] < costs[0]);
            const double later = greatest(costs, turnedRound)[0];
            next = {node.child1 ^ swap, least(costs, turnedRound)[0]};
            stack[count] = {node.child2 ^ swap, later};
            count += later <= limit;
        }
    }
}

// The leaves that a box with those half sizes meets as its centre moves. `visit` gives the fraction to search up to.
template <class Visit>
[[gnu::always_inline]] inline void alongRay(const b2DynamicTree& tree, Vec2 from, Vec2 motion, Vec2 halfSize,
                                            Visit&& visit) {
    const auto inverse = [](double x) { return std::abs(x) > 1e-100 ? 1 / x : 1e100; };
    const Twin scale{inverse(motion.x), inverse(motion.y)}, start{from.x, from.y}, half{halfSize.x, halfSize.y};
    const Twin fromLow = start + half, fromHigh = start - half;
    // The fractions at which it enters and leaves the box's span of each axis.
    const auto spans = [&](const b2AABB& box) {
        const Twin a = (Twin{box.lowerBound.x, box.lowerBound.y} - fromLow) * scale;
        const Twin b = (Twin{box.upperBound.x, box.upperBound.y} - fromHigh) * scale;
        return std::pair(least(a, b), greatest(a, b));
    };
    const auto entries = [&](const b2AABB& first, const b2AABB& second) {
        const auto [inA, outA] = spans(first);
        const auto [inB, outB] = spans(second);
        const Twin enters = greatest(greatest(Twin{inA[0], inB[0]}, Twin{inA[1], inB[1]}), Twin{});
        return enters <= least(Twin{outA[0], outB[0]}, Twin{outA[1], outB[1]}) ? enters : Twin{2, 2};
    };
    nearestFirst(tree, 1, entries, visit);
}

template <class Visit>
void inBox(const b2DynamicTree& tree, const Box& box, Visit&& visit) {
    struct Callback {
        bool QueryCallback(int leaf) {  // NOLINT(readability-identifier-naming): Box2D calls it by this name
            visit(tree.GetUserData(leaf));
            return true;
        }
        const b2DynamicTree& tree;
        Visit& visit;
    } callback{tree, visit};
    tree.Query(&callback, {toB2(box.low), toB2(box.high)});
}

}  // namespace corsac::physics2d
