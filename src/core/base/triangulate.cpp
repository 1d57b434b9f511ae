#include "base/triangulate.hpp"

#include <algorithm>
#include <cmath>

namespace corsac {
namespace {

using Index = std::uint32_t;

// Twice the area of abc; positive if it runs counter-clockwise.
double area(Vec2 a, Vec2 b, Vec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

// Moves the points onto a grid of whole numbers below 2^26, where `area` is exact. Rounding would otherwise let two
// tests disagree about which side of a line a nearly collinear point is on.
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

// Ear clipping on a counter-clockwise outline. The corners are kept in a grid, so that the test of an ear looks only
// at the cells under it.
class EarClipper {
public:
    explicit EarClipper(std::span<const Vec2> points) : left_(static_cast<Index>(points.size())) {
        corners_.reserve(left_);
        for (Index i = 0; i < left_; ++i) {
            corners_.push_back({points[i], (i + left_ - 1) % left_, (i + 1) % left_});
        }
        triangles_.reserve(3 * (points.size() - 2));
    }

    std::vector<Index> run() && {
        for (Index i = 0; i < corners_.size(); ++i) dropFolds(i);
        fillGrid();
        for (Index misses = 0; left_ > 2;) {
            // A whole lap with no ear means that the outline crosses itself or has no area. Any convex corner will
            // do from then on, and after another lap any corner at all.
            if (misses > left_) {
                ++lapsFailed_;
                misses = 0;
            }
            if (!canClip(cursor_)) {
                cursor_ = corners_[cursor_].next;
                ++misses;
                continue;
            }
            const Corner clipped = corners_[cursor_];
            clip(cursor_);
            dropFolds(clipped.previous);
            dropFolds(clipped.next);
            // Skipping a corner spreads the cuts around the outline, which keeps ears small and their tests quick.
            cursor_ = corners_[cursor_].next;
            misses = 0;
        }
        return std::move(triangles_);
    }

private:
    struct Corner {
        Vec2 at;
        Index previous, next;
        bool clipped = false;
    };

    double turn(Index i) const {
        return area(corners_[corners_[i].previous].at, corners_[i].at, corners_[corners_[i].next].at);
    }

    void clip(Index i) {
        Corner& corner = corners_[i];
        triangles_.insert(triangles_.end(), {corner.previous, i, corner.next});
        corners_[corner.previous].next = corner.next;
        corners_[corner.next].previous = corner.previous;
        corner.clipped = true;
        if (cursor_ == i) cursor_ = corner.next;
        --left_;
    }

    // A repeated point, or the tip of a spike with no width: either hides which way the outline turns there.
    bool isFold(Index i) const {
        const Vec2 a = corners_[corners_[i].previous].at, b = corners_[i].at, c = corners_[corners_[i].next].at;
        return area(a, b, c) == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
    }

    void dropFolds(Index start) {
        pending_.assign(1, start);
        while (!pending_.empty() && left_ > 2) {
            const Index i = pending_.back();
            pending_.pop_back();
            if (corners_[i].clipped || !isFold(i)) continue;
            clip(i);
            pending_.insert(pending_.end(), {corners_[i].previous, corners_[i].next});
        }
    }

    int cellOf(double value, double low, double high) const {
        const double cell = (value - low) / (high - low) * side_;
        return cell > 0 ? static_cast<int>(std::min(cell, side_ - 1.0)) : 0;
    }

    void fillGrid() {
        low_ = high_ = corners_[0].at;
        for (const Corner& corner : corners_) {
            low_ = {std::min(low_.x, corner.at.x), std::min(low_.y, corner.at.y)};
            high_ = {std::max(high_.x, corner.at.x), std::max(high_.y, corner.at.y)};
        }
        side_ = 1 + static_cast<int>(std::sqrt(left_) / 3);
        cells_.resize(static_cast<std::size_t>(side_) * side_);
        for (Index i = 0; i < corners_.size(); ++i) {
            const Vec2 at = corners_[i].at;
            if (!corners_[i].clipped) {
                cells_[cellOf(at.y, low_.y, high_.y) * side_ + cellOf(at.x, low_.x, high_.x)].push_back(i);
            }
        }
    }

    // Whether corner `i` keeps the triangle abc from being cut off along ca. A corner that only touches the triangle
    // does so if one of its edges leads inside, or if it lies along the cut.
    bool spoils(Index i, Vec2 a, Vec2 b, Vec2 c) const {
        const Corner& corner = corners_[i];
        const double ab = area(a, b, corner.at), bc = area(b, c, corner.at), ca = area(c, a, corner.at);
        if (ab < 0 || bc < 0 || ca < 0) return false;
        if (ab > 0 && bc > 0) return true;
        const auto leadsInside = [&](Vec2 to) {
            return (ab > 0 || area(a, b, to) > 0) && (bc > 0 || area(b, c, to) > 0) && (ca > 0 || area(c, a, to) > 0);
        };
        return leadsInside(corners_[corner.previous].at) || leadsInside(corners_[corner.next].at);
    }

    bool canClip(Index i) {
        if (lapsFailed_ > 1) return true;
        if (!(turn(i) > 0)) return false;
        if (lapsFailed_ > 0) return true;
        const Index previous = corners_[i].previous, next = corners_[i].next;
        const Vec2 a = corners_[previous].at, b = corners_[i].at, c = corners_[next].at;
        const auto [x0, x1] = std::minmax({a.x, b.x, c.x});
        const auto [y0, y1] = std::minmax({a.y, b.y, c.y});
        const int firstX = cellOf(x0, low_.x, high_.x), lastX = cellOf(x1, low_.x, high_.x);
        for (int y = cellOf(y0, low_.y, high_.y), lastY = cellOf(y1, low_.y, high_.y); y <= lastY; ++y) {
            for (int x = firstX; x <= lastX; ++x) {
                std::vector<Index>& cell = cells_[y * side_ + x];
                std::erase_if(cell, [&](Index other) { return corners_[other].clipped; });
                for (const Index other : cell) {
                    if (other != previous && other != i && other != next && spoils(other, a, b, c)) return false;
                }
            }
        }
        return true;
    }

    std::vector<Corner> corners_;
    std::vector<Index> triangles_, pending_;
    std::vector<std::vector<Index>> cells_;
    Vec2 low_, high_;
    int side_ = 1, lapsFailed_ = 0;
    Index left_, cursor_ = 0;
};

}  // namespace

std::vector<std::uint32_t> triangulate(std::span<const Vec2> points) {
    if (points.size() < 3) return {};
    double total = 0;
    bool anyLeft = false, anyRight = false;
    for (std::size_t i = 2; i < points.size(); ++i) {
        const double part = area(points[0], points[i - 1], points[i]);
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
