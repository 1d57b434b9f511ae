#include "terrain/queries.hpp"

namespace corsac::terrain {

namespace {

// The part of a ray that is inside all of some half-spaces.
struct Stretch {
    double enter, leave;
    Vec3 normal;  // of the face that it enters by

    // Keeps the points p where dot(outwards, p) <= limit.
    void clip(const Vec3& origin, const Vec3& direction, const Vec3& outwards, double limit) {
        const double room = limit - math::dot(outwards, origin), speed = math::dot(outwards, direction);
        if (speed > 0)
            leave = std::min(leave, room / speed);
        else if (speed < 0 && room / speed >= enter)
            enter = room / speed, normal = outwards;
        else if (speed == 0 && room < 0)
            leave = -1;
    }
};

// Each half of a slab is convex. `origin` is measured from the block's corner.
std::optional<std::pair<Stretch, MaterialId>> enter(const Block& block, const Vec3& origin, const Vec3& direction,
                                                    const Stretch& inColumn) {
    std::optional<std::pair<Stretch, MaterialId>> first;
    const double lowest = origin.y + std::min(direction.y * inColumn.enter, direction.y * inColumn.leave);
    if (block.empty() || lowest > fromUnits(std::ranges::max(block.back().top) + 1)) return first;
    for (int i = 0; i < 2; ++i) {
        const Half& half = halvesOf(block)[i];
        const int u = half.corners[0] & 1, v = half.corners[0] >> 1;
        Stretch inHalf = inColumn;
        inHalf.clip(origin, direction, {1.0 - 2 * u, 0, 1.0 - 2 * v}, 1 - u - v);
        for (const Slab& slab : block) {
            if (meetOver(slab.bottom, slab.top, half)) continue;
            const Plane top = planeOf(slab.top, half), bottom = planeOf(slab.bottom, half);
            Stretch inside = inHalf;
            inside.clip(origin, direction, {-top.dx, 1, -top.dz}, top.height);
            inside.clip(origin, direction, {bottom.dx, -1, bottom.dz}, -bottom.height);
            if (inside.enter < inside.leave && (!first || inside.enter < first->first.enter))
                first = {inside, slab.material};
        }
    }
    return first;
}

}  // namespace

std::optional<double> heightAt(const World& world, double x, double z, double below) {
    const int blockX = floorToInt(x), blockZ = floorToInt(z);
    const Block& block = world.block(blockX, blockZ);
    if (block.empty()) return {};
    const double u = x - blockX, v = z - blockZ;
    const Half& half = halfAt(block, u, v);
    const Corners* roof = nullptr;
    for (auto slab = block.rbegin(); slab != block.rend(); ++slab) {
        if (meetOver(slab->bottom, slab->top, half)) continue;
        const double top = planeOf(slab->top, half).at(u, v);
        if (top <= below && !(roof && meetOver(*roof, slab->top, half))) return top;
        roof = &slab->bottom;
    }
    return {};
}

std::optional<MaterialId> materialAt(const World& world, const Vec3& point) {
    const int x = floorToInt(point.x), z = floorToInt(point.z);
    const Slab* slab = slabAt(world.block(x, z), point.x - x, point.y, point.z - z);
    return slab ? std::optional(slab->material) : std::nullopt;
}

std::optional<Hit> raycast(const World& world, const Vec3& origin, const Vec3& direction, double distance,
                           const Solids* solids) {
    if (solids) {
        const std::optional<Hit> ground = raycast(world, origin, direction, distance);
        const std::optional<Hit> object = solids->raycast(origin, direction, ground ? ground->distance : distance);
        return object ? object : ground;
    }
    int x = floorToInt(origin.x), z = floorToInt(origin.z);
    const int stepX = direction.x > 0 ? 1 : -1, stepZ = direction.z > 0 ? 1 : -1;
    Stretch inColumn{0, 0, -direction};
    while (inColumn.enter < distance) {
        const double y = origin.y + direction.y * inColumn.enter;
        if ((y > maxHeight && direction.y >= 0) || (y < minHeight && direction.y <= 0)) break;
        const Vec3 local = origin - Vec3{double(x), 0, double(z)};
        const double leaveX = direction.x == 0 ? INFINITY : ((stepX > 0) - local.x) / direction.x;
        const double leaveZ = direction.z == 0 ? INFINITY : ((stepZ > 0) - local.z) / direction.z;
        inColumn.leave = std::min({leaveX, leaveZ, distance});
        if (const auto found = enter(world.block(x, z), local, direction, inColumn)) {
            const auto& [inside, material] = *found;
            return Hit{origin + direction * inside.enter, math::normalized(inside.normal), inside.enter, x, z,
                       world.palette[material].name};
        }
        const bool alongX = leaveX < leaveZ;
        alongX ? x += stepX : z += stepZ;
        inColumn = {inColumn.leave, 0, alongX ? Vec3{-double(stepX), 0, 0} : Vec3{0, 0, -double(stepZ)}};
    }
    return {};
}

std::optional<Hit> raycast(const World& world, const Ray& ray, double distance, const Solids* solids) {
    // Chords of this length stay within a thousandth of a block of the curve.
    const double chord = ray.curve > 0 ? std::max(std::sqrt(0.004 / ray.curve), 0.1) : distance;
    for (double along = 0; along < distance; along += chord) {
        const double end = std::min(along + chord, distance);
        const Vec3 from = ray.at(along), way = ray.at(end) - from;
        if (std::optional<Hit> hit = raycast(world, from, math::normalized(way), math::length(way), solids)) {
            hit->distance = math::lerp(along, end, hit->distance / math::length(way));
            return hit;
        }
    }
    return {};
}

}  // namespace corsac::terrain
