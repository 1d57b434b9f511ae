#pragma once

// Results name bodies and joints by their ids, which Lua turns into their tables (lua/corsac/internal/physics.lua).

#include <corsac/draw.hpp>
#include <corsac/physics3d.hpp>

#include <algorithm>
#include <variant>

namespace corsac::physics3d::lua {

using Ids = std::vector<std::int64_t>;

inline Ids idsOf(const auto& objects) {
    Ids ids;
    for (const auto& object : objects) ids.push_back(object.id());
    return ids;
}

inline World open(const WorldOptions& options = {}) {
    World world(options);
    world.beginTracking();
    return world;
}

struct HitRow {
    std::int64_t body = 0;
    double x = 0, y = 0, z = 0, nx = 0, ny = 0, nz = 0, fraction = 0, distance = 0;
    int shape = 0;
};

inline HitRow rowOf(const std::optional<Hit>& hit) {
    if (!hit) return {};
    const Vec3 &at = hit->point, &normal = hit->normal;
    return {hit->body.id(), at.x, at.y, at.z, normal.x, normal.y, normal.z, hit->fraction, hit->distance, hit->shape};
}

inline HitRow raycast(const World& self, double x1, double y1, double z1, double x2, double y2, double z2,
                      const Filter& filter = {}) {
    return rowOf(self.raycast({x1, y1, z1}, {x2, y2, z2}, filter));
}

inline std::vector<HitRow> raycastAll(const World& self, double x1, double y1, double z1, double x2, double y2,
                                      double z2, const Filter& filter = {}) {
    std::vector<HitRow> rows;
    for (const Hit& hit : self.raycastAll({x1, y1, z1}, {x2, y2, z2}, filter)) rows.push_back(rowOf(hit));
    return rows;
}

inline HitRow shapecast(const World& self, const ShapeOptions& shape, double x1, double y1, double z1, double x2,
                        double y2, double z2, const Filter& filter = {}) {
    return rowOf(self.shapecast(shape, {x1, y1, z1}, {x2, y2, z2}, filter));
}

inline HitRow nearest(const World& self, double x, double y, double z, double maxDistance, const Filter& filter = {}) {
    return rowOf(self.nearest({x, y, z}, maxDistance, filter));
}

inline Ids overlap(const World& self, const ShapeOptions& shape, double x, double y, double z,
                   const Filter& filter = {}) {
    return idsOf(self.overlap(shape, {x, y, z}, filter));
}

inline Ids overlapPoint(const World& self, double x, double y, double z, const Filter& filter = {}) {
    return idsOf(self.overlapPoint({x, y, z}, filter));
}

inline Ids bodies(const World& self, const Filter& filter = {}) { return idsOf(self.bodies(filter)); }

struct ContactRow {
    Phase phase;
    std::int64_t a, b;
    int shapeA, shapeB;
    bool sensor;
    double x, y, z, nx, ny, nz, impulse, speed;
};

inline std::vector<ContactRow> contacts(const World& self) {
    std::vector<ContactRow> rows;
    for (const auto& [phase, a, b, shapeA, shapeB, sensor, at, normal, impulse, speed] : self.contacts())
        rows.push_back({phase, a.id(), b.id(), shapeA, shapeB, sensor, at.x, at.y, at.z, normal.x, normal.y, normal.z,
                        impulse, speed});
    return rows;
}

inline HitRow ground(const Character& self) {
    const std::optional<Ground> ground = self.ground();
    return ground ? rowOf(Hit{.body = ground->body, .normal = ground->normal}) : HitRow{};
}

inline std::array<std::int64_t, 2> joined(const Joint& self) {
    const JointBodies bodies = self.bodies();
    return {bodies.a.id(), bodies.b ? bodies.b->id() : 0};
}

struct Placed {
    std::size_t count;
    Vec3 origin;
};

// The array is Lua's own, so that it outlives the world.
inline Placed place(const World& self, std::span<const Instance> array, const Filter& filter = {}) {
    const Placements placements = self.instances(filter);
    const std::size_t count = std::min(placements.instances.size(), array.size());
    std::ranges::copy(placements.instances.first(count), const_cast<Instance*>(array.data()));
    return {count, placements.origin};
}

using Drawable = std::variant<Model, Mesh, Pose, voxel::Model>;
using MeshOrModel = std::variant<Model, Mesh>;

inline void drawBody(const Body& self, Draw& draw, const std::optional<Drawable>& thing = {}, Vec3 scale = {1, 1, 1}) {
    thing ? std::visit([&](const auto& each) { self.draw(draw, each, scale); }, *thing) : self.draw(draw);
}

inline void drawBodies(const World& self, Draw& draw, const MeshOrModel& thing, const Filter& filter = {}) {
    std::visit([&](const auto& each) { self.drawBodies(draw, each, filter); }, thing);
}

inline void drawWheels(const Vehicle& self, Draw& draw, const std::optional<MeshOrModel>& thing = {},
                       Vec3 scale = {1, 1, 1}) {
    thing ? std::visit([&](const auto& each) { self.drawWheels(draw, each, scale); }, *thing) : self.drawWheels(draw);
}

}  // namespace corsac::physics3d::lua
