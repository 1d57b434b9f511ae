#include "base/triangulate.hpp"

#include "base/point_tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <utility>

namespace corsac {
namespace {

using Index = std::uint32_t;

// Moves the points onto a grid of whole numbers below 2^26, where `signedArea` is exact. Rounding would otherwise let
// two tests disagree about which side of a line a nearly collinear point is on.
std::vector<Vec2> snapped(std::span<const Vec2> points, double winding) {
    double reach = 0;
    for (const Vec2 point : points) {
        reach = std::max({reach, std::abs(point.x - points[0].x), std::abs(point.y - points[0].y)});
    }
    const int shift = 24 - std::ilogb(reach);
    std::vector<Vec2> grid;
    grid.reserve(points.size());
    for (const Vec2 point : points) {
        const Vec2 offset = point - points[0];
        grid.push_back({std::round(std::ldexp(offset.x * winding, shift)), std::round(std::ldexp(offset.y, shift))});
    }
    return grid;
}

// A set of the indices below a size, which finds its next member quickly however far off that is.
class IndexRing {
public:
    explicit IndexRing(std::size_t size) : words_(size / 64 + 1), used_(words_.size() / 64 + 1) {}

    bool empty() const { return usedCount_ == 0; }

    void insert(Index i) {
        if (words_[i / 64] == 0) flipUsed(i / 64), ++usedCount_;
        words_[i / 64] |= bit(i);
    }

    void erase(Index i) {
        if (words_[i / 64] == bit(i)) flipUsed(i / 64), --usedCount_;
        words_[i / 64] &= ~bit(i);
    }

    // The first member from `i` on, going round past the end. There must be one.
    Index from(Index i) const {
        if (const std::uint64_t rest = words_[i / 64] >> i % 64) return i + std::countr_zero(rest);
        Index group = i / 64 / 64;
        std::uint64_t later = used_[group] & ~(2 * bit(i / 64) - 1);
        while (later == 0) later = used_[group = group + 1 < used_.size() ? group + 1 : 0];
        const Index word = group * 64 + std::countr_zero(later);
        return word * 64 + std::countr_zero(words_[word]);
    }

private:
    static std::uint64_t bit(Index i) { return std::uint64_t{1} << i % 64; }
    void flipUsed(Index word) { used_[word / 64] ^= bit(word); }

    std::vector<std::uint64_t> words_, used_;  // the second has a bit for each word that is not 0
    std::size_t usedCount_ = 0;
};

bool isConvex(std::span<const Vec2> points, Index i) {
    return signedArea(points[(i > 0 ? i : points.size()) - 1], points[i], points[i + 1 < points.size() ? i + 1 : 0]) >
           0;
}

// Ear clipping on a counter-clockwise outline. A corner that is no ear is not tested again until something changes at
// it or at the corner in its way, so a lap costs little even in a spiral, which has ears only at its ends.
class EarClipper {
public:
    explicit EarClipper(std::span<const Vec2> points)
        : tree_(points, [&](Index i) { return !isConvex(points, i); }), untested_(points.size()),
          left_(static_cast<Index>(points.size())) {
        corners_.reserve(left_);
        for (Index i = 0; i < left_; ++i) {
            corners_.push_back({points[i], (i > 0 ? i : left_) - 1, i + 1 < left_ ? i + 1 : 0, !isConvex(points, i)});
        }
        triangles_.reserve(3 * (points.size() - 2));
    }

    std::vector<Index> run() && {
        for (Index i = 0; i < corners_.size(); ++i) dropFolds(i);
        retestAll();
        while (left_ > 2) {
            // A whole lap with no ear means that the outline crosses itself or has no area. Any convex corner will
            // do from then on, and after another lap any corner at all.
            if (untested_.empty()) {
                ++lapsFailed_;
                cursor_ = corners_[cursor_].next;
                retestAll();
            }
            const Index candidate = untested_.from(cursor_);
            if (!canClip(candidate)) {
                untested_.erase(candidate);
                continue;
            }
            cursor_ = candidate;
            const Index previous = corners_[cursor_].previous, next = corners_[cursor_].next;
            clip(cursor_);
            dropFolds(previous);
            dropFolds(next);
            // Skipping a corner spreads the cuts around the outline, which keeps ears small and their tests quick.
            cursor_ = corners_[cursor_].next;
        }
        return std::move(triangles_);
    }

private:
    struct Corner {
        Vec2 at;
        Index previous, next;
        bool inTree, clipped = false;
        Index spoiled = 0;  // the start of its list in `spoiled_`
    };
    // One of the corners whose ears a corner was in the way of. Places count from 1, and 0 ends a list.
    struct Spoiled {
        Index corner, next;
    };

    double turn(Index i) const {
        return signedArea(corners_[corners_[i].previous].at, corners_[i].at, corners_[corners_[i].next].at);
    }

    void clip(Index i) {
        Corner& corner = corners_[i];
        triangles_.insert(triangles_.end(), {corner.previous, i, corner.next});
        corners_[corner.previous].next = corner.next;
        corners_[corner.next].previous = corner.previous;
        corner.clipped = true;
        if (cursor_ == i) cursor_ = corner.next;
        --left_;
        for (const Index changed : {corner.previous, i, corner.next})
            if (corners_[changed].inTree && (changed == i || turn(changed) > 0)) {
                corners_[changed].inTree = false;
                tree_.remove(changed);
            }
        untested_.erase(i);
        for (const Index changed : {corner.previous, i, corner.next}) {
            retest(changed);
            for (Index at = std::exchange(corners_[changed].spoiled, 0); at != 0; at = spoiled_[at - 1].next)
                retest(spoiled_[at - 1].corner);
        }
    }

    void retest(Index i) {
        if (!corners_[i].clipped) untested_.insert(i);
    }

    void retestAll() {
        for (Index i = 0; i < corners_.size(); ++i) retest(i);
    }

    // A repeated point, or the tip of a spike with no width: either hides which way the outline turns there.
    bool isFold(Index i) const {
        const Vec2 a = corners_[corners_[i].previous].at, b = corners_[i].at, c = corners_[corners_[i].next].at;
        return signedArea(a, b, c) == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
    }

    void dropFolds(Index start) {
        if (!isFold(start)) return;
        pending_.assign(1, start);
        while (!pending_.empty() && left_ > 2) {
            const Index i = pending_.back();
            pending_.pop_back();
            if (corners_[i].clipped || !isFold(i)) continue;
            clip(i);
            pending_.insert(pending_.end(), {corners_[i].previous, corners_[i].next});
        }
    }

    // Whether corner `i` keeps the triangle abc from being cut off along ca. A corner that only touches the triangle
    // does so if one of its edges leads inside, or if it lies along the cut.
    bool spoils(Index i, Vec2 a, Vec2 b, Vec2 c) const {
        const Corner& corner = corners_[i];
        const double ab = signedArea(a, b, corner.at), bc = signedArea(b, c, corner.at),
                     ca = signedArea(c, a, corner.at);
        if (std::min({ab, bc, ca}) < 0) return false;
        if (ab > 0 && bc > 0) return true;
        const auto leadsInside = [&](Vec2 to) {
            return (ab > 0 || signedArea(a, b, to) > 0) && (bc > 0 || signedArea(b, c, to) > 0) &&
                   (ca > 0 || signedArea(c, a, to) > 0);
        };
        return leadsInside(corners_[corner.previous].at) || leadsInside(corners_[corner.next].at);
    }

    bool canClip(Index i) {
        if (lapsFailed_ > 1) return true;
        if (!(turn(i) > 0)) return false;
        if (lapsFailed_ > 0) return true;
        const Index previous = corners_[i].previous, next = corners_[i].next;
        const Vec2 a = corners_[previous].at, b = corners_[i].at, c = corners_[next].at;
        const std::optional<Index> spoiler = tree_.find(i, a, b, c, [&](Index other) {
            return other != previous && other != i && other != next && spoils(other, a, b, c);
        });
        if (spoiler) {
            spoiled_.push_back({i, corners_[*spoiler].spoiled});
            corners_[*spoiler].spoiled = spoiled_.size();
        }
        return !spoiler;
    }

    std::vector<Corner> corners_;
    std::vector<Index> triangles_, pending_;
    std::vector<Spoiled> spoiled_;
    // Of the corners that are not convex. If any corner is in an ear's way, then one of those is too.
    PointTree tree_;
    IndexRing untested_;
    int lapsFailed_ = 0;
    Index left_, cursor_ = 0;
};

}  // namespace

std::vector<std::uint32_t> triangulate(std::span<const Vec2> points) {
    if (points.size() < 3) return {};
    double total = 0;
    bool anyLeft = false, anyRight = false;
    for (std::size_t i = 2; i < points.size(); ++i) {
        const double part = signedArea(points[0], points[i - 1], points[i]);
        total += part;
        anyLeft |= part > 0;
        anyRight |= part < 0;
    }
    if (anyLeft && anyRight && std::isfinite(total)) return EarClipper(snapped(points, total < 0 ? -1 : 1)).run();

    std::vector<Index> fan;
    fan.reserve(3 * (points.size() - 2));
    for (Index i = 2; i < points.size(); ++i) fan.insert(fan.end(), {0, i - 1, i});
    return fan;
}

}  // namespace corsac
