#pragma once

#include <corsac/math.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace corsac {

// Twice the area of abc; positive if it runs counter-clockwise.
inline double signedArea(Vec2 a, Vec2 b, Vec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

// A k-d tree whose boxes shrink as points are removed. A long thin triangle visits only the boxes that it crosses.
class PointTree {
public:
    using Index = std::uint32_t;

    // It holds those of the points whose indices pass the test.
    template <class Test>
    PointTree(std::span<const Vec2> points, const Test& holds) : leafOf_(points.size()) {
        items_.reserve(points.size());
        for (Index i = 0; i < points.size(); ++i)
            if (holds(i)) items_.push_back({points[i], i});
        nodes_.resize(2 * std::bit_ceil(items_.size() / leafSize + 1));
        build(1, items_);
        // A search from another point starts where one from its neighbour would.
        Index leaf = nodes_.size() / 2;
        for (Index& own : leafOf_) own = leaf = own != 0 ? own : leaf;
    }
    PointTree(const PointTree&) = delete;
    PointTree& operator=(const PointTree&) = delete;

    void remove(Index point) {
        Index at = leafOf_[point];
        std::span<Item>& items = nodes_[at].items;
        *std::ranges::find(items, point, &Item::index) = items.back();
        items = items.first(items.size() - 1);
        // A box may be too large, so it is measured again only when its points have halved.
        if ((items.size() & (items.size() - 1)) != 0) return;
        for (Box box = boxOf(items); at > 0 && box != nodes_[at].box; at /= 2) {
            nodes_[at].box = box;
            box.include(nodes_[at ^ 1].box);
        }
    }

    // A point that passes the test, which is tried on at least those in or on the counter-clockwise triangle abc.
    // The search spreads outwards from the point `start`.
    template <class Test>
    std::optional<Index> find(Index start, Vec2 a, Vec2 b, Vec2 c, const Test& test) const {
        Box bounds;
        for (const Vec2 corner : {a, b, c}) bounds.include({corner, corner});
        const auto search = [&](const auto& self, Index at) -> const Item* {
            const auto& [box, items] = nodes_[at];
            if (!(box.reaches(c, a) && box.reaches(a, b) && box.reaches(b, c))) return nullptr;
            // Without a branch for each, which could not be predicted.
            std::array<const Item*, leafSize + 1> inBounds;  // NOLINT(cppcoreguidelines-pro-type-member-init)
            std::size_t count = 0;
            for (const Item& item : items) {
                inBounds[count] = &item;
                count += bounds.meets({item.at, item.at}) ? 1 : 0;
            }
            for (const Item* item : std::span(inBounds).first(count))
                if (test(item->index)) return item;
            if (isLeaf(at)) return nullptr;
            for (const Index child : {2 * at, 2 * at + 1})
                if (const Item* found = nodes_[child].box.meets(bounds) ? self(self, child) : nullptr) return found;
            return nullptr;
        };
        const Item* found = search(search, leafOf_[start]);
        for (Index at = leafOf_[start]; !found && at > 1 && !nodes_[at].box.surrounds(bounds); at /= 2)
            if (nodes_[at ^ 1].box.meets(bounds)) found = search(search, at ^ 1);
        return found ? std::optional(found->index) : std::nullopt;
    }

private:
    static constexpr std::size_t leafSize = 24;

    struct Item {
        Vec2 at;
        Index index;
    };

    struct Box {
        Vec2 low{INFINITY, INFINITY}, high{-INFINITY, -INFINITY};

        void include(const Box& other) {
            low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
            high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
        }
        bool meets(const Box& other) const {
            return std::max(std::max(low.x - other.high.x, other.low.x - high.x),
                            std::max(low.y - other.high.y, other.low.y - high.y)) <= 0;
        }
        bool surrounds(const Box& other) const {
            return low.x < other.low.x && high.x > other.high.x && low.y < other.low.y && high.y > other.high.y;
        }
        // Whether any of it is on the line from a to b, or to the left.
        bool reaches(Vec2 a, Vec2 b) const {
            return signedArea(a, b, {b.y > a.y ? low.x : high.x, b.x > a.x ? high.y : low.y}) >= 0;
        }
        friend bool operator==(const Box&, const Box&) = default;
    };

    struct Node {
        Box box;
        std::span<Item> items;  // of a leaf
    };

    static Box boxOf(std::span<const Item> items) {
        Box box;
        for (const Item& item : items) box.include({item.at, item.at});
        return box;
    }

    bool isLeaf(Index at) const { return at >= nodes_.size() / 2; }

    void build(Index at, std::span<Item> items) {
        const Box box = nodes_[at].box = boxOf(items);
        if (isLeaf(at)) {
            nodes_[at].items = items;
            for (const Item& item : items) leafOf_[item.index] = at;
            return;
        }
        const bool wide = box.high.x - box.low.x > box.high.y - box.low.y;
        const auto middle = items.begin() + std::ssize(items) / 2;
        std::ranges::nth_element(items, middle, {}, [&](const Item& item) { return wide ? item.at.x : item.at.y; });
        build(2 * at, {items.begin(), middle});
        build(2 * at + 1, {middle, items.end()});
    }

    std::vector<Item> items_;
    std::vector<Node> nodes_;  // the root is 1, and the children of i are 2i and 2i + 1
    std::vector<Index> leafOf_;
};

}  // namespace corsac
