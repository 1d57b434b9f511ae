#include "terrain/obstacles.hpp"

namespace corsac::terrain {

namespace {

// Counter-clockwise from above, and measured from the body's axis.
using Triangle = std::array<Vec2, 3>;

// Where the body comes to rest when it is lowered onto a plane over a triangle.
struct Rest {
    double height = -INFINITY;
    Vec2 point;

    void consider(double other, Vec2 at) {
        if (other > height) *this = {other, at};
    }
};

Rest lowerBox(const Triangle& triangle, const Plane& plane, double radius) {
    struct Polygon {
        std::array<Vec2, 8> points;
        int count = 0;
    } polygon{{triangle[0], triangle[1], triangle[2]}, 3};
    for (const Vec2 side : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        Polygon kept;
        for (int i = 0; i < polygon.count; ++i) {
            const Vec2 a = polygon.points[i], b = polygon.points[(i + 1) % polygon.count];
            const double roomA = radius - math::dot(a, side), roomB = radius - math::dot(b, side);
            if (roomA > 0) kept.points[kept.count++] = a;
            if ((roomA > 0) != (roomB > 0)) kept.points[kept.count++] = math::lerp(a, b, roomA / (roomA - roomB));
        }
        polygon = kept;
    }
    Rest rest;
    for (const Vec2 point : std::span(polygon.points).first(polygon.count))
        rest.consider(plane.at(point.x, point.y), point);
    return rest;
}

// The ball touches the inside of the face, or else an edge.
Rest lowerBall(const Triangle& triangle, const Plane& plane, double radius) {
    Rest rest;
    const auto touch = [&](Vec2 point) {
        const double room = radius * radius - math::lengthSquared(point);
        if (room > 0) rest.consider(plane.at(point.x, point.y) + std::sqrt(room) - radius, point);
    };
    const Vec2 uphill{plane.dx, plane.dz}, onFace = uphill * (radius / std::sqrt(1 + math::lengthSquared(uphill)));
    bool inside = true;
    for (int i = 0; i < 3; ++i) {
        const Vec2 from = triangle[i], edge = triangle[(i + 1) % 3] - from, along = math::normalized(edge);
        inside &= math::cross(edge, onFace - from) <= 0;
        const double off = math::cross(along, from), slope = math::dot(uphill, along);
        if (std::abs(off) >= radius) continue;
        const double best = slope * std::sqrt((radius * radius - off * off) / (1 + slope * slope));
        touch(from + along * std::clamp(best - math::dot(from, along), 0.0, math::length(edge)));
    }
    if (inside) touch(onFace);
    return rest;
}

constexpr double gatherRange = 1;

}  // namespace

void NearbyObjects::gather(Vec2 place) {
    gatheredAt_ = place;
    faces_.clear();
    const double range = body_.radius + gatherRange;
    const Region region{{place.x - range, -INFINITY, place.y - range}, {place.x + range, INFINITY, place.y + range}};
    solids_->within(region, [&](const Solid& solid, std::span<const Vec3> corners) {
        // The built-in shapes have no overhangs, and a body that starts inside one must not be shut in.
        const bool isFilled = solid.planting.scatter.vertices.empty();
        for (std::size_t i = 0; i < corners.size(); i += 3)
            if (Region::around(corners.subspan(i, 3)).meets(region))
                faces_.push_back({{corners[i], corners[i + 1], corners[i + 2]},
                                  isFilled ? std::optional(solid.region.low.y) : std::nullopt});
    });
}

void NearbyObjects::addObstacles(Vec2 place, std::vector<Obstacle>& found) {
    if (!solids_) return;
    if (!gatheredAt_ || math::distance(*gatheredAt_, place) > gatherRange) gather(place);
    const auto lower = body_.shape == BodyShape::Box ? lowerBox : lowerBall;
    for (const Face& face : faces_) {
        std::array<Vec3, 3> corners = face.corners;
        Vec3 normal = math::normalized(math::cross(corners[1] - corners[0], corners[2] - corners[0]));
        if (normal == Vec3{}) continue;
        // An upright face is leant back by a hair, so that it has a height at each place.
        if (const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3; std::abs(normal.y) < 1e-4) {
            for (Vec3& corner : corners) corner -= normal * (3e-4 * (corner.y - middle.y));
            normal = math::normalized(math::cross(corners[1] - corners[0], corners[2] - corners[0]));
        }
        if (normal.y < 0) std::swap(corners[1], corners[2]), normal = -normal;
        Triangle triangle;
        for (int i = 0; i < 3; ++i) triangle[i] = Vec2{corners[i].x, corners[i].z} - place;
        Plane plane{0, -normal.x / normal.y, -normal.z / normal.y};
        plane.height = corners[0].y - plane.at(triangle[0].x, triangle[0].y);
        const Rest on = lower(triangle, plane, body_.radius);
        if (on.height == -INFINITY) continue;
        const double under =
            face.base ? *face.base : -lower(triangle, {-plane.height, -plane.dx, -plane.dz}, body_.radius).height;
        // Along the edge that a steep face shares with a top, the top must be the higher.
        const double high = on.height - (normal.y < std::cos(body_.slope) ? 1e-4 : 0);
        found.push_back(
            {under - body_.height, high, normal, plane.at(on.point.x, on.point.y), math::normalized(-on.point)});
    }
}

void findObstacles(const World& world, const Body& body, Vec2 place, std::vector<Obstacle>& found) {
    found.clear();
    const auto lower = body.shape == BodyShape::Box ? lowerBox : lowerBall;
    for (int z = floorToInt(place.y - body.radius); z <= floorToInt(place.y + body.radius); ++z)
        for (int x = floorToInt(place.x - body.radius); x <= floorToInt(place.x + body.radius); ++x) {
            const Block& block = world.block(x, z);
            if (block.empty()) continue;
            const Vec2 axis{place.x - x, place.y - z};
            for (const Half& half : halvesOf(block)) {
                Triangle triangle;
                for (int i = 0; i < 3; ++i)
                    triangle[i] = Vec2{double(half.corners[i] & 1), double(half.corners[i] >> 1)} - axis;
                for (const Slab& slab : block) {
                    if (meetOver(slab.bottom, slab.top, half)) continue;
                    Plane top = planeOf(slab.top, half);
                    const Plane bottom = planeOf(slab.bottom, half);
                    top.height = top.at(axis.x, axis.y);
                    const Rest on = lower(triangle, top, body.radius);
                    if (on.height == -INFINITY) break;
                    const Rest under =
                        lower(triangle, {-bottom.at(axis.x, axis.y), -bottom.dx, -bottom.dz}, body.radius);
                    found.push_back({-under.height - body.height, on.height,
                                     math::normalized(Vec3{-top.dx, 1, -top.dz}), top.at(on.point.x, on.point.y),
                                     math::normalized(-on.point)});
                }
            }
        }
}

}  // namespace corsac::terrain
