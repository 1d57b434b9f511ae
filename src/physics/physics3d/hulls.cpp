// Convex hulls of points, and of the parts of a concave surface.

#include "physics3d/geometry.hpp"

#include <LinearMath/btConvexHullComputer.h>

namespace corsac::physics3d {

namespace {

constexpr int maxHullCorners = 128, maxHullsOfMesh = 48;

Box boxOfPoints(std::span<const Vector> points) {
    Box box;
    for (const Vector& point : points) box.add(point);
    return box;
}

// The furthest points along the axes, and in directions spread evenly over the points' own box.
std::vector<Vector> outermost(std::span<const Vector> points, int count) {
    Vector size = boxOfPoints(points).half();
    size.setMax(all(1e-3 * size.length() + 1e-12));
    std::vector<Vector> kept;
    for (int i = -6; i < count - 6; ++i) {
        const double y = 1 - (2 * i + 1.0) / (count - 6), angle = i * pi * (3 - std::sqrt(5.0));
        const double ring = std::sqrt(std::max(0.0, 1 - y * y));
        const Vector direction = i < 0 ? btMatrix3x3::getIdentity()[(i + 6) / 2] * (i % 2 ? 1 : -1)
                                       : Vector(ring * std::cos(angle), y, ring * std::sin(angle)) / size;
        double furthest = 0;
        kept.push_back(points[direction.maxDot(points.data(), static_cast<int>(points.size()), furthest)]);
    }
    return kept;
}

// Bullet finds the hull on a coarse grid, which can split a flat face. So each face is all the corners near its plane.
void addFace(Hull& hull, const Vector& normal, double size) {
    for (const Hull::Face& face : hull.faces)
        if (face.normal.dot(normal) > 1 - 1e-6) return;
    const auto [low, high] =
        std::ranges::minmax_element(hull.points, {}, [&](const Vector& point) { return point.dot(normal); });
    Hull::Face face{normal, high->dot(normal)};
    const double tolerance = std::min(3e-4 * size, 0.1 * (*high - *low).dot(normal));
    Vector middle = zero, u, v;
    for (int i = 0; i < std::ssize(hull.points); ++i)
        if (hull.points[i].dot(normal) >= face.offset - tolerance) face.corners.push_back(i), middle += hull.points[i];
    if (face.corners.size() < 3) return;
    middle /= static_cast<double>(face.corners.size());
    btPlaneSpace1(normal, u, v);
    std::ranges::stable_sort(face.corners, {}, [&](int i) {
        return std::atan2((hull.points[i] - middle).dot(normal.cross(u)), (hull.points[i] - middle).dot(u));
    });
    for (const Hull::Face& other : hull.faces)
        if (std::ranges::is_permutation(other.corners, face.corners)) return;
    hull.faces.push_back(std::move(face));
}

Vector normalOf(const Corners& corners) {
    return unit((corners[1] - corners[0]).cross(corners[2] - corners[0]), upwards);
}

// A flat part of a surface is given a thickness behind it.
std::optional<HullPiece> hullOfSurface(std::span<const Corners> triangles, double thickness, int corners) {
    std::vector<Vector> points;
    points.reserve(3 * triangles.size());
    for (const Corners& triangle : triangles) points.insert(points.end(), triangle.begin(), triangle.end());
    if (points.empty()) return {};
    if (std::ssize(points) > 4 * std::ptrdiff_t{corners}) points = outermost(points, corners);
    std::optional<HullPiece> piece = hullOf(points);
    if (piece && piece->convex.inner > thickness / 4) return piece;
    const Vector behind = -normalOf(triangles[0]) * thickness;
    for (std::size_t i = 0, count = points.size(); i < count; ++i) points.push_back(points[i] + behind);
    return hullOf(points);
}

// Cuts triangles by the plane where a coordinate has that value. One in the plane goes to the side behind it.
std::array<std::vector<Corners>, 2> cutSurface(std::span<const Corners> triangles, int axis, double at, double slack) {
    std::array<std::vector<Corners>, 2> sides;
    for (const Corners& triangle : triangles) {
        const auto [low, high] = std::minmax({triangle[0][axis] - at, triangle[1][axis] - at, triangle[2][axis] - at});
        if (low >= -slack || high <= slack) {
            sides[high > slack || (low >= -slack && normalOf(triangle)[axis] < 0)].push_back(triangle);
            continue;
        }
        std::array<Polygon, 2> parts;
        for (int i = 0; i < 3; ++i) {
            const Vector &from = triangle[i], &to = triangle[(i + 1) % 3];
            parts[from[axis] > at].add(from);
            if ((from[axis] > at) == (to[axis] > at)) continue;
            for (Polygon& part : parts) part.add(from.lerp(to, (at - from[axis]) / (to[axis] - from[axis])));
        }
        for (int side = 0; side < 2; ++side)
            for (int i = 2; i < parts[side].count; ++i) {
                const auto& points = parts[side].points;
                if ((points[i - 1] - points[0]).cross(points[i] - points[0]).length() > slack * slack)
                    sides[side].push_back({points[0], points[i - 1], points[i]});
            }
    }
    return sides;
}

// A part of a surface with its hull, and the point of it that lies deepest inside that.
struct Patch {
    Patch(std::vector<Corners> surface, double thickness)
        : triangles(std::move(surface)), piece(hullOfSurface(triangles, thickness, 64)) {
        if (!piece) return;
        const std::size_t stride = 1 + triangles.size() / 400;
        for (std::size_t i = 0; i < triangles.size(); i += stride) {
            const Corners& triangle = sample.emplace_back(triangles[i]);
            const Vector middle = (triangle[0] + triangle[1] + triangle[2]) / 3, normal = normalOf(triangle);
            // The way out along its normal, unless it is on the hull and faces inwards, as an open bowl's sides do.
            double ahead = INFINITY, behind = INFINITY;
            for (const Hull::Face& face : piece->hull->faces) {
                const double room = face.offset - face.normal.dot(middle - piece->convex.center());
                const double speed = face.normal.dot(normal);
                if (speed > 0.1) ahead = std::min(ahead, room / speed);
                if (speed < -0.1) behind = std::min(behind, room / -speed);
            }
            if (std::isfinite(ahead + behind) && ahead > depth) depth = ahead, deepest = middle;
        }
    }

    std::vector<Corners> triangles, sample;
    std::optional<HullPiece> piece;
    double depth = 0;
    Vector deepest = zero;
};

// Of the planes through its deepest point and through its middle, the one that leaves the smallest hulls.
std::optional<std::pair<int, double>> bestCut(const Patch& patch, double thickness) {
    std::optional<std::pair<int, double>> best;
    const Vector& half = patch.piece->convex.half;
    const double whole = Bulk::of(patch.piece->convex).amount;
    double least = INFINITY;
    for (const Vector& through : {patch.deepest, patch.piece->convex.center()})
        for (int axis = 0; axis < 3; ++axis) {
            // Where no one cut helps, as for a ring, the longest side is halved.
            double cost = 0.1 * whole * (1 - half[axis] / half[half.maxAxis()]), smaller = INFINITY;
            for (const std::vector<Corners>& side : cutSurface(patch.sample, axis, through[axis], 1e-3 * thickness)) {
                const std::optional<HullPiece> piece = hullOfSurface(side, thickness, 32);
                const double volume = piece ? Bulk::of(piece->convex).amount : INFINITY;
                cost += volume, smaller = std::min(smaller, volume);
            }
            cost -= 0.2 * smaller;
            if (cost < least) least = cost, best = {axis, through[axis]};
        }
    return best;
}

}  // namespace

std::optional<HullPiece> hullOf(std::span<const Vector> points) {
    if (points.size() < 4) return {};
    if (points.size() > 4096) return hullOf(outermost(points, maxHullCorners));
    const Box box = boxOfPoints(points);
    const double size = 2 * box.half().length();
    if (box.half()[box.half().minAxis()] <= 1e-6 * size) return {};
    btConvexHullComputer found;
    found.compute(points[0].m_floats, sizeof(Vector), static_cast<int>(points.size()), 0, 0);
    if (found.faces.size() < 4) return {};

    auto hull = std::make_unique<Hull>();
    Vector middle = zero;
    for (int i = 0; i < found.vertices.size(); ++i)
        middle += hull->points.emplace_back(points[found.original_vertex_index[i]]) / found.vertices.size();
    if (hull->points.size() > maxHullCorners) return hullOf(outermost(hull->points, maxHullCorners));
    for (Vector& point : hull->points) point -= middle;
    for (int i = 0; i < found.faces.size(); ++i) {
        const btConvexHullComputer::Edge *first = &found.edges[found.faces[i]], *edge = first;
        Vector area = zero;
        do area += hull->points[edge->getSourceVertex()].cross(hull->points[edge->getTargetVertex()]);
        while ((edge = edge->getNextEdgeOfFace()) != first);
        if (area.length() > 1e-12 * size * size) addFace(*hull, area.normalized(), size);
    }
    if (hull->faces.size() < 4) return {};

    Convex convex{.kind = Convex::Polyhedron, .inner = INFINITY, .hull = hull.get()};
    const Vector center = Bulk::of(convex).center;
    for (Vector& point : hull->points) convex.half.setMax((point -= center).absolute());
    for (Hull::Face& face : hull->faces) convex.inner = std::min(convex.inner, face.offset -= face.normal.dot(center));
    if (convex.inner <= 1e-5 * size) return {};
    convex.place.setOrigin(middle + center);
    return HullPiece{std::move(hull), convex};
}

// Cuts the most concave part in two, until every part lies close to its hull.
std::vector<HullPiece> decompose(std::vector<Corners> triangles) {
    Box box;
    for (const Corners& triangle : triangles) box.add(boxOfPoints(triangle));
    const double thickness = 0.02 * box.half().length();
    std::vector<Patch> patches;
    patches.emplace_back(std::move(triangles), thickness);
    while (patches.size() < maxHullsOfMesh) {
        Patch& worst = *std::ranges::max_element(patches, {}, &Patch::depth);
        if (worst.depth <= 2 * thickness) break;
        worst.depth = 0;
        const auto cut = bestCut(worst, thickness);
        if (!cut) continue;
        auto sides = cutSurface(worst.triangles, cut->first, cut->second, 1e-3 * thickness);
        worst = Patch(std::move(sides[0]), thickness);
        patches.emplace_back(std::move(sides[1]), thickness);
    }
    std::vector<HullPiece> pieces;
    for (Patch& patch : patches)
        if (patch.piece) pieces.push_back(std::move(*patch.piece));
    if (pieces.empty()) {
        Vector half = box.half();
        half.setMax(all(thickness));
        pieces.push_back({nullptr, Convex::cuboid(half).placed(translation(box.center()))});
    }
    return pieces;
}

}  // namespace corsac::physics3d
