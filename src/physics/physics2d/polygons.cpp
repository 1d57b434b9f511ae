#include "physics2d/polygons.hpp"

#include "base/triangulate.hpp"
#include "physics2d/tree.hpp"

#include <algorithm>
#include <map>

namespace corsac::physics2d {

namespace {

// 1 if the way from `a` through `b` to `c` turns left, -1 if it turns right, and 0 if rounding could explain the turn.
int turnOf(Vec2 a, Vec2 b, Vec2 c) {
    const Vec2 in = b - a, out = c - b;
    const double turn = cross(in, out);
    return turn * turn <= 1e-18 * dot(in, in) * dot(out, out) ? 0 : turn > 0 ? 1 : -1;
}

using Ring = std::vector<std::uint32_t>;

// Joins two rings at the edge that runs from `from` to `to` in the first, if the result is convex and small enough.
bool joinRings(Ring& ring, const Ring& other, std::uint32_t from, std::uint32_t to, std::span<const Vec2> points) {
    if (ring.size() + other.size() - 2 > Convex::most) return false;
    Ring joined(ring.size() + other.size() - 1);
    const auto middle = std::ranges::rotate_copy(ring, std::ranges::find(ring, to), joined.begin()).out;
    std::ranges::rotate_copy(other, std::ranges::find(other, from), middle - 1);
    joined.pop_back();
    for (std::size_t i = 0, count = joined.size(); i < count; ++i)
        if (turnOf(points[joined[i]], points[joined[(i + 1) % count]], points[joined[(i + 2) % count]]) < 0)
            return false;
    ring = std::move(joined);
    return true;
}

bool isConvex(std::span<const Vec2> polygon) {
    for (std::size_t i = 0, count = polygon.size(); i < count; ++i)
        if (turnOf(polygon[i], polygon[(i + 1) % count], polygon[(i + 2) % count]) <= 0) return false;
    return true;
}

// Cuts caps off the rim until the rest is one piece. A fan would give long slivers, whose boxes all overlap.
std::vector<Convex> peeled(std::vector<Vec2> rest) {
    std::vector<Convex> pieces;
    while (rest.size() > Convex::most) {
        const std::size_t count = rest.size();
        const std::size_t stride = std::min<std::size_t>((count - 1) / Convex::most + 1, Convex::most - 1);
        rest.push_back(rest[0]);
        std::vector<Vec2> inner;
        for (std::size_t i = 0; i < count; i += stride) {
            inner.push_back(rest[i]);
            if (count - i > 1) pieces.push_back(Convex::of({&rest[i], std::min(stride, count - i) + 1}));
        }
        rest = std::move(inner);
    }
    pieces.push_back(Convex::of(rest));
    return pieces;
}

}  // namespace

double signedArea(std::span<const Vec2> points) {
    double twice = 0;
    for (std::size_t i = 1; i + 1 < points.size(); ++i)
        twice += cross(points[i] - points[0], points[i + 1] - points[0]);
    return twice / 2;
}

std::vector<Vec2> welded(std::span<const Vec2> points, bool isClosed, double least) {
    std::vector<Vec2> kept;
    for (const Vec2 point : points)
        if (kept.empty() || length(point - kept.back()) > least) kept.push_back(point);
    while (isClosed && kept.size() > 1 && length(kept.back() - kept.front()) <= least) kept.pop_back();
    return kept;
}

std::vector<Vec2> simplified(std::span<const Vec2> points, bool isClosed, double least) {
    std::vector<Vec2> kept;
    for (const Vec2 point : welded(points, isClosed, least)) {
        while (kept.size() > 1 && turnOf(kept.end()[-2], kept.back(), point) == 0) kept.pop_back();
        if (kept.empty() || point != kept.back()) kept.push_back(point);
    }
    auto first = kept.begin();
    while (isClosed && kept.end() - first > 2) {
        if (turnOf(kept.end()[-2], kept.back(), *first) == 0)
            kept.pop_back();
        else if (turnOf(kept.back(), *first, first[1]) == 0)
            ++first;
        else
            break;
    }
    return {first, kept.end()};
}

// Andrew's monotone chain.
std::vector<Vec2> hullOf(std::vector<Vec2> points) {
    std::ranges::sort(points, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
    std::vector<Vec2> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() > start + 1 && turnOf(hull.end()[-2], hull.back(), point) <= 0) hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

std::optional<Vec2> findCrossing(std::span<const Vec2> polygon) {
    b2DynamicTree earlier;
    std::optional<Vec2> crossing;
    for (std::size_t i = 0; i < polygon.size() && !crossing; ++i) {
        const Vec2 a = polygon[i], b = polygon[(i + 1) % polygon.size()];
        alongRay(earlier, a, b - a, {}, [&](const void* edge) {
            const Vec2 c = static_cast<const Vec2*>(edge)[0], d = static_cast<const Vec2*>(edge)[1];
            if (turnOf(a, b, c) * turnOf(a, b, d) < 0 && turnOf(c, d, a) * turnOf(c, d, b) < 0)
                crossing = a + (b - a) * (cross(c - a, d - c) / cross(b - a, d - c));
            return 1.0;
        });
        Box box{a, a};
        box.add(b);
        // The tree pads each box by a tenth of a unit, which would make all the edges of a fine polygon neighbours.
        const Box shrunk = box.grown(1e-6 - b2_aabbExtension);
        earlier.CreateProxy({toB2(shrunk.low), toB2(shrunk.high)}, const_cast<Vec2*>(&polygon[i]));
    }
    return crossing;
}

// Hertel and Mehlhorn's method: triangulate, and then remove each diagonal that convexity can do without.
std::vector<Convex> convexPieces(std::span<const Vec2> polygon) {
    if (isConvex(polygon)) return peeled({polygon.begin(), polygon.end()});
    const std::vector<std::uint32_t> indices = triangulate(polygon);
    std::vector<Ring> rings;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> owners;  // of each edge
    const auto own = [&](std::size_t index) {
        const Ring& ring = rings[index];
        for (std::size_t i = 0; i < ring.size(); ++i) owners[{ring[i], ring[(i + 1) % ring.size()]}] = index;
    };
    double covered = 0;
    for (auto first = indices.begin(); first != indices.end(); first += 3) {
        const Vec2 a = polygon[first[0]], b = polygon[first[1]], c = polygon[first[2]];
        covered += std::abs(cross(b - a, c - a)) / 2;
        if (turnOf(a, b, c) <= 0) continue;
        rings.emplace_back(first, first + 3);
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t from = first[i], to = first[(i + 1) % 3];
            const auto across = owners.find({to, from});
            if (across != owners.end() && joinRings(rings.back(), rings[across->second], from, to, polygon))
                rings[across->second].clear();
        }
        own(rings.size() - 1);
    }
    if (covered > signedArea(polygon) * (1 + 1e-5)) return {};

    std::vector<Convex> pieces;
    for (const Ring& ring : rings) {
        std::vector<Vec2> corners;
        for (const std::uint32_t index : ring) corners.push_back(polygon[index]);
        corners = simplified(corners, true, 1e-6);
        if (corners.size() >= 3) pieces.push_back(Convex::of(corners));
    }
    return pieces;
}

}  // namespace corsac::physics2d
