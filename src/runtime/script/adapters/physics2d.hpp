#pragma once

// Lua keeps one table for each body and joint, so results name them by their ids (lua/corsac/internal/physics.lua).

#include <corsac/draw.hpp>
#include <corsac/physics2d.hpp>

#include "physics2d/for_lua.hpp"

namespace corsac::physics2d::lua {

using Ids = std::vector<std::int64_t>;

// The id 0 is a miss.
struct HitRow {
    std::int64_t body = 0;
    double x = 0, y = 0, nx = 0, ny = 0, fraction = 0, distance = 0;
    int shape = 0;
};

struct ContactRow {
    Phase phase;
    std::int64_t a, b;
    int shapeA, shapeB;
    bool sensor;
    double x, y, nx, ny, impulse, speed;
};

inline Ids idsOf(const auto& handles) {
    Ids ids;
    ids.reserve(handles.size());
    for (const auto& handle : handles) ids.push_back(handle.id());
    return ids;
}

inline HitRow rowOf(const Hit& hit) {
    return {hit.body.id(), hit.point.x, hit.point.y, hit.normal.x, hit.normal.y, hit.fraction, hit.distance, hit.shape};
}

inline HitRow rowOf(const std::optional<Hit>& hit) { return hit ? rowOf(*hit) : HitRow{}; }

inline World open(const WorldOptions& options = {}) {
    World world(options);
    idsIn(world).beginTracking();
    return world;
}

inline std::vector<ContactRow> contacts(const World& world) {
    std::vector<ContactRow> rows;
    rows.reserve(world.contacts().size());
    for (const Contact& contact : world.contacts())
        rows.push_back({contact.phase, contact.a.id(), contact.b.id(), contact.shapeA, contact.shapeB, contact.sensor,
                        contact.point.x, contact.point.y, contact.normal.x, contact.normal.y, contact.impulse,
                        contact.speed});
    return rows;
}

inline Ids bodies(const World& world, const Filter& filter = {}) { return idsOf(world.bodies(filter)); }

inline HitRow raycast(const World& world, double x1, double y1, double x2, double y2, const Filter& filter = {}) {
    return rowOf(world.raycast({x1, y1}, {x2, y2}, filter));
}

inline std::vector<HitRow> raycastAll(const World& world, double x1, double y1, double x2, double y2,
                                      const Filter& filter = {}) {
    std::vector<HitRow> rows;
    for (const Hit& hit : world.raycastAll({x1, y1}, {x2, y2}, filter)) rows.push_back(rowOf(hit));
    return rows;
}

inline HitRow shapecast(const World& world, const QueryShape& shape, double x1, double y1, double x2, double y2,
                        const Filter& filter = {}) {
    return rowOf(world.shapecast(shape, {x1, y1}, {x2, y2}, filter));
}

inline Ids overlap(const World& world, const QueryShape& shape, double x, double y, const Filter& filter = {}) {
    return idsOf(world.overlap(shape, {x, y}, filter));
}

inline Ids overlapPoint(const World& world, double x, double y, const Filter& filter = {}) {
    return idsOf(world.overlapPoint({x, y}, filter));
}

inline HitRow nearest(const World& world, double x, double y, double maxDistance, const Filter& filter = {}) {
    return rowOf(world.nearest({x, y}, maxDistance, filter));
}

// The bytes are those of an FFI array that the world's Lua object owns.
inline Placements place(const World& world, std::span<const Instance> array, const Filter& filter = {}) {
    return world.placeInstances({const_cast<Instance*>(array.data()), array.size()}, filter);
}

inline HitRow ground(const Character& character) {
    const std::optional<Ground> found = character.ground();
    return found ? HitRow{.body = found->body.id(), .nx = found->normal.x, .ny = found->normal.y} : HitRow{};
}

inline std::vector<int> shapeNumbers(const Body& body) {
    std::vector<int> numbers;
    for (const Shape& shape : body.shapes()) numbers.push_back(shape.number());
    return numbers;
}

inline std::vector<std::vector<double>> flatOutlines(const AreaOptions& area) {
    std::vector<std::vector<double>> loops;
    for (const Points& loop : outlines(area)) {
        std::vector<double>& flat = loops.emplace_back();
        for (const Vec2 point : loop) flat.insert(flat.end(), {point.x, point.y});
    }
    return loops;
}

}  // namespace corsac::physics2d::lua
