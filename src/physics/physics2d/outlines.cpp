// Traces the borders of a grid of tiles, and merges polygons into them.

#include "base/fail.hpp"
#include "physics/checks.hpp"
#include "physics2d/polygons.hpp"

#include <corsac/physics2d.hpp>

#include <clipper.hpp>

#include <algorithm>
#include <utility>

namespace corsac::physics2d {

namespace {

constexpr const char* outlinesCall = "physics2d.outlines";

class GridTracer {
public:
    explicit GridTracer(const AreaOptions& area) : area_(area), height_(std::ssize(area.rows)) {
        for (const std::string& row : area.rows) traced_.emplace_back(row.size());
    }

    std::vector<Points> trace() {
        std::vector<Points> loops;
        for (std::int64_t y = 0; y < height_; ++y)
            for (std::int64_t x = 0; x < std::ssize(area_.rows[rowOf(y)]); ++x)
                if (isSolid(x, y) && !isSolid(x, y - 1) && !traced_[rowOf(y)][x]) loops.push_back(follow(x, y));
        return loops;
    }

private:
    std::size_t rowOf(std::int64_t y) const { return area_.yDown ? y : height_ - 1 - y; }

    bool isSolid(std::int64_t x, std::int64_t y) const {
        if (y < 0 || y >= height_ || x < 0 || x >= std::ssize(area_.rows[rowOf(y)])) return false;
        const char tile = area_.rows[rowOf(y)][x];
        return tile != ' ' && tile != '.' && tile != '0' && tile != '\0';
    }

    // Starts along the tile's lower side, which every border has one of, and keeps solid tiles on the left. Tiles that
    // meet only at a corner stay apart.
    Points follow(const std::int64_t startX, const std::int64_t startY) {
        Points loop;
        std::int64_t x = startX, y = startY, dx = 1, dy = 0;
        do {
            if (dx == 1) traced_[rowOf(y)][x] = true;
            const bool turnsLeft = !isSolid(x + dx, y + dy);
            const bool turnsRight = !turnsLeft && isSolid(x + dx + dy, y + dy - dx);
            const Vec2 corner = Vec2{double(2 * x + 1 + dx + dy), double(2 * y + 1 + dy - dx)} / 2;
            // A polygon is likely to share a tile's side, and not a whole straight run.
            if (turnsLeft || turnsRight || !area_.polygons.empty())
                loop.push_back(area_.origin + corner * area_.tileSize);
            if (!turnsLeft) x += dx, y += dy;
            if (turnsRight) x += dy, y -= dx;
            if (turnsLeft) dx = -std::exchange(dy, dx);
            if (turnsRight) dy = -std::exchange(dx, dy);
        } while (x != startX || y != startY || dx != 1);
        return loop;
    }

    const AreaOptions& area_;
    std::int64_t height_;
    std::vector<std::vector<bool>> traced_;  // each tile's lower side
};

// Joins paths that run both ways along the same edge, as neighbouring tiles do. That changes no winding number, and
// Clipper's time grows with the square of such edges.
ClipperLib::Paths withoutSharedEdges(const ClipperLib::Paths& paths) {
    using Point = std::pair<ClipperLib::cInt, ClipperLib::cInt>;
    using Edge = std::pair<Point, Point>;
    std::vector<Edge> forwards, backwards, edges;
    for (const ClipperLib::Path& path : paths)
        for (std::size_t i = 0; i < path.size(); ++i) {
            const ClipperLib::IntPoint &from = path[i], &to = path[(i + 1) % path.size()];
            forwards.push_back({{from.X, from.Y}, {to.X, to.Y}});
            backwards.push_back({{to.X, to.Y}, {from.X, from.Y}});
        }
    std::ranges::sort(forwards);
    std::ranges::sort(backwards);
    std::ranges::set_difference(forwards, backwards, std::back_inserter(edges));

    // As many edges leave each point as reach it, so a walk can end only where it began.
    ClipperLib::Paths joined;
    std::vector<bool> isUsed(edges.size());
    for (std::size_t first = 0; first < edges.size(); ++first) {
        if (isUsed[first]) continue;
        ClipperLib::Path& path = joined.emplace_back();
        for (std::size_t at = first;;) {
            const auto& [from, to] = edges[at];
            isUsed[at] = true;
            path.emplace_back(from.first, from.second);
            if (to == edges[first].first) break;
            at = std::ranges::lower_bound(edges, to, {}, &Edge::first) - edges.begin();
            while (isUsed[at]) ++at;
        }
    }
    return joined;
}

std::vector<Points> merged(const std::vector<Points>& loops) {
    Box box;
    for (const Points& loop : loops)
        for (const Vec2 point : loop) box.add(point);
    // Clipper takes whole numbers. A power of two keeps whole coordinates exact, and a grid this coarse closes the
    // cracks that rounding has left between neighbours.
    const double size = std::max({box.high.x - box.low.x, box.high.y - box.low.y, 1e-6});
    const double scale = std::ldexp(1, 28 - std::ilogb(size));
    const auto snapped = [&](double x) { return std::round(x * scale); };
    const Vec2 base{snapped(box.low.x), snapped(box.low.y)};

    ClipperLib::Paths paths;
    for (const Points& loop : loops) {
        ClipperLib::Path& path = paths.emplace_back();
        for (const Vec2 point : loop)
            path.emplace_back(std::llround(snapped(point.x) - base.x), std::llround(snapped(point.y) - base.y));
    }
    ClipperLib::Clipper clipper;
    clipper.AddPaths(withoutSharedEdges(paths), ClipperLib::ptSubject, true);
    paths.clear();
    clipper.Execute(ClipperLib::ctUnion, paths, ClipperLib::pftNonZero);
    ClipperLib::CleanPolygons(paths);

    std::vector<Points> result;
    for (const ClipperLib::Path& path : paths) {
        Points loop;
        for (const ClipperLib::IntPoint& point : path)
            loop.push_back((base + Vec2{static_cast<double>(point.X), static_cast<double>(point.Y)}) / scale);
        if (loop.size() >= 3) result.push_back(std::move(loop));
    }
    return result;
}

}  // namespace

std::vector<Points> outlines(const AreaOptions& area) {
    physics::within(area.tileSize.x, 1e-6, physics::reach, outlinesCall, "a tile's width");
    physics::within(area.tileSize.y, 1e-6, physics::reach, outlinesCall, "a tile's height");
    physics::finite(area.origin, outlinesCall, "origin");
    std::vector<Points> loops = GridTracer(area).trace();
    for (const Points& polygon : area.polygons) {
        if (polygon.size() < 3)
            fail("{}: polygon {} has {} points; pass 3 or more", outlinesCall, &polygon - area.polygons.data() + 1,
                 polygon.size());
        for (const Vec2 point : polygon) physics::finite(point, outlinesCall, "a point of a polygon");
        loops.push_back(polygon);
        if (signedArea(polygon) < 0) std::ranges::reverse(loops.back());
    }
    return area.polygons.empty() ? loops : merged(loops);
}

}  // namespace corsac::physics2d
