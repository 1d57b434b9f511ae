// Checks the shapes that a game describes, and makes their geometry.

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "files/after_reload.hpp"
#include "physics3d/state.hpp"

#include <corsac/error.hpp>

namespace corsac::physics3d {

namespace {

constexpr double smallestSize = 1e-3, largestSize = 1e6;
constexpr std::size_t maxTriangles = 1 << 23, maxVoxelBoxes = 1 << 19;

using SharedGeometry = std::shared_ptr<const Geometry>;

double checkedSize(double size, const char* call, const char* name) {
    return physics::within(size, smallestSize, largestSize, call, name);
}

Vector checkedScale(const Vec3& scale, const char* call) {
    for (const double factor : {scale.x, scale.y, scale.z})
        if (!(std::abs(factor) >= 1e-6 && std::abs(factor) <= 1e6))
            fail("{}: the scale is {}; pass a number from 1e-06 to 1e+06, or its negative", call, factor);
    return in(scale);
}

void requireSize(const Geometry& geometry, const char* call, const char* name) {
    if (const double size = 2 * geometry.bounds.half().length(); !(size >= smallestSize))
        fail("{}: the {} is {:g} across; give it a scale that makes it {:g} or more", call, name, size, smallestSize);
}

template <class T>
std::uint64_t hashed(std::uint64_t seed, std::span<const T> items) {
    const std::string_view bytes(reinterpret_cast<const char*>(items.data()), items.size_bytes());
    return (seed ^ seed >> 29) * 0x9e3779b97f4a7c15 + std::hash<std::string_view>()(bytes);
}

// Bodies that are made from the same source share one geometry.
SharedGeometry sharedGeometry(WorldState& world, std::uint64_t hash, const auto& make) {
    if (world.geometries.size() > 2 * world.geometriesKept + 64) {
        std::erase_if(world.geometries, [](const auto& entry) { return entry.second.expired(); });
        world.geometriesKept = world.geometries.size();
    }
    std::weak_ptr<const Geometry>& kept = world.geometries[hash];
    SharedGeometry geometry = kept.lock();
    if (!geometry) kept = geometry = make();
    return geometry;
}

Vector checkedPoint(const Vec3& point, const Vector& scale, const char* call, const char* name) {
    return in(physics::finite(out(in(point)*scale), call, name, 1e7));
}

SharedGeometry hullGeometry(WorldState& world, const Points& given, const Vector& scale, const char* call) {
    std::vector<Vector> points;
    for (const Vec3& point : given) points.push_back(checkedPoint(point, scale, call, "a point of the hull"));
    return sharedGeometry(world, hashed<Vector>(1, points), [&] {
        std::optional<HullPiece> piece = hullOf(points);
        if (!piece)
            fail("{}: the hull's {} points enclose no space; pass 4 or more that are not in one plane, or use `mesh`",
                 call, points.size());
        std::vector<HullPiece> pieces;
        pieces.push_back(std::move(*piece));
        auto geometry = std::make_shared<Geometry>(std::move(pieces));
        requireSize(*geometry, call, "hull");
        return geometry;
    });
}

// Boxes that fill the voxels. Each grows along X, then Z, then Y, as far as it can.
SharedGeometry voxelGeometry(WorldState& world, const voxel::Model& model, const Vector& scale, const char* call) {
    const std::array size{model.width(), model.length(), model.height()};
    std::vector<char> filled;
    for (int y = 0; y < size[2]; ++y)
        for (int z = 0; z < size[1]; ++z)
            for (int x = 0; x < size[0]; ++x) filled.push_back(model.at(x, y, z).has_value());
    const std::array key{scale.x(), scale.y(), scale.z(), double(size[0]), double(size[1])};
    return sharedGeometry(world, hashed<char>(hashed<double>(2, key), filled), [&] {
        using Cell = std::array<int, 3>;
        const auto everyCell = [&](const Cell& from, const Cell& to, const auto& holds) {
            for (int k = from[2]; k < to[2]; ++k)
                for (int j = from[1]; j < to[1]; ++j)
                    for (int i = from[0]; i < to[0]; ++i)
                        if (!holds(filled[(std::size_t{1} * k * size[1] + j) * size[0] + i], Cell{i, j, k}))
                            return false;
            return true;
        };
        const auto corner = [&](const Cell& at) {
            return Vector(at[0] - size[0] / 2.0, at[2], at[1] - size[1] / 2.0) * scale;
        };
        std::vector<Convex> boxes;
        everyCell({}, size, [&](char isFilled, const Cell& low) {
            if (!isFilled) return true;
            Cell high{low[0] + 1, low[1] + 1, low[2] + 1};
            for (int axis = 0; axis < 3; ++axis)
                while (high[axis] < size[axis]) {
                    Cell from = low, to = high;
                    from[axis] = to[axis]++;
                    if (!everyCell(from, to, [](char cell, const Cell& /*at*/) { return cell != 0; })) break;
                    high = to;
                }
            everyCell(low, high, [](char& cell, const Cell& /*at*/) { return !(cell = 0); });
            const Box box{corner(low), corner(high)};
            boxes.push_back(Convex::cuboid(box.half().absolute()).placed(translation(box.center())));
            return boxes.size() <= maxVoxelBoxes;
        });
        if (boxes.empty()) fail("{}: the voxel model is empty; pass one with voxels", call);
        if (boxes.size() > maxVoxelBoxes)
            fail("{}: the voxel model needs over {} boxes; split it among bodies, or use `hull`", call, maxVoxelBoxes);
        for (int axis = 0; axis < 3; ++axis) checkedSize(std::abs(scale[axis]), call, "a voxel's size");
        return std::make_shared<Geometry>(std::move(boxes));
    });
}

SharedGeometry meshGeometry(WorldState& world, const Surface& surface, const Vector& scale, const char* call) {
    if (surface.voxels) return voxelGeometry(world, *surface.voxels, scale, call);
    const std::vector<double>& numbers = surface.positions;
    if (numbers.size() % 3 != 0 || surface.indices.size() % 3 != 0)
        fail("{}: the mesh has {} coordinates and {} indices; pass three for each vertex, and for each triangle", call,
             numbers.size(), surface.indices.size());
    if (surface.indices.size() > 3 * maxTriangles)
        fail("{}: the mesh has {} triangles; pass at most {}", call, surface.indices.size() / 3, maxTriangles);
    std::vector<Vector> points;
    points.reserve(numbers.size() / 3);
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        points.push_back(
            checkedPoint({numbers[i], numbers[i + 1], numbers[i + 2]}, scale, call, "a vertex of the mesh"));
    return sharedGeometry(world, hashed<std::uint32_t>(hashed<Vector>(3, points), surface.indices), [&] {
        std::vector<std::uint32_t> indices = surface.indices;
        for (const std::uint32_t index : indices)
            if (index >= points.size())
                fail("{}: the mesh has the index {} and {} vertices; count them from 0", call,
                     static_cast<std::int32_t>(index), points.size());
        if (scale.x() * scale.y() * scale.z() < 0) std::ranges::reverse(indices);
        auto geometry = std::make_shared<Geometry>(std::move(points), indices);
        if (geometry->size() == 0) fail("{}: the mesh has no triangle with an area; pass one that has", call);
        requireSize(*geometry, call, "mesh");
        return geometry;
    });
}

// Only a call tells whether a model has been released.
void requireLoaded(const Model& model) { static_cast<void>(model.bounds()); }
void requireLoaded(const voxel::Model& model) { static_cast<void>(model.width()); }

template <class Made, class Source>
std::function<std::optional<Made>()> rereaderOf(const Source& model) {
    if (!settings().watch) return {};
    return [model]() -> std::optional<Made> {
        try {
            requireLoaded(model);
        } catch (const Error&) {
            return std::nullopt;
        }
        return Made(model);
    };
}

// A model that has not changed gives the same geometry, since that is shared by its hash.
void followModels(WorldState& world) {
    std::vector<std::pair<Part*, SharedGeometry>> changes;
    world.bodies.each([&](BodyState& body) {
        for (Part& part : body.parts)
            if (SharedGeometry now = part.remake ? part.remake() : nullptr; now && now != part.geometry)
                changes.emplace_back(&part, std::move(now));
    });
    for (auto& [part, geometry] : changes) {
        BodyState& body = *part->body;
        body.leave();
        part->geometry = std::move(geometry);
        body.weigh();
        if (body.isEnabled) body.enter();
        body.stirs = !body.isDynamic();
        body.wake();
    }
}

// `make` is hullGeometry or meshGeometry.
void follow(WorldState& world, Part& part, const auto& source, const Vec3& scale, auto* make) {
    if (!source || !source->reread) return;
    part.remake = [&world, reread = source->reread, scale, make]() -> SharedGeometry {
        const auto now = reread();
        return now ? make(world, *now, in(scale), "a physics body that was made from it") : nullptr;
    };
    if (world.follower) return;
    world.follower = std::make_shared<WorldState*>(&world);
    files::afterReload(world.follower, [weak = std::weak_ptr(world.follower)] {
        if (const auto alive = weak.lock()) followModels(**alive);
    });
}

// These take a ShapeOptions, or the same members of a BodyOptions.

int formsIn(const auto& shape) {
    return !!shape.box + !!shape.sphere + !!shape.capsule + !!shape.cylinder + !!shape.hull + !!shape.mesh;
}

SharedGeometry geometryOf(WorldState& world, const auto& shape, const char* call) {
    if (const int forms = formsIn(shape); forms != 1)
        fail("{}: a shape has {} of box, sphere, capsule, cylinder, hull and mesh; give it one{}", call,
             forms ? "several" : "none", forms ? ", and list any others in `shapes`" : "");
    const Vector scale = checkedScale(shape.scale, call);
    if (shape.hull) return hullGeometry(world, *shape.hull, scale, call);
    if (shape.mesh) return meshGeometry(world, *shape.mesh, scale, call);
    if (scale != all(1)) fail("{}: only a hull or a mesh has a scale; give this shape its full size instead", call);
    Convex piece;
    if (shape.box) {
        piece = Convex::cuboid(Vector(checkedSize(shape.box->x, call, "the box's width"),
                                      checkedSize(shape.box->y, call, "the box's height"),
                                      checkedSize(shape.box->z, call, "the box's depth")) /
                               2);
    } else if (shape.sphere) {
        piece = Convex::round(checkedSize(*shape.sphere, call, "the sphere's radius"));
    } else if (shape.capsule) {
        const Capsule capsule = physics::checked(*shape.capsule, smallestSize, call);
        piece = Convex::round(capsule.radius,
                              checkedSize(capsule.height, call, "the capsule's height") / 2 - capsule.radius);
    } else {
        piece = Convex::cylinder(checkedSize(shape.cylinder->radius, call, "the cylinder's radius"),
                                 checkedSize(shape.cylinder->height, call, "the cylinder's height") / 2);
    }
    return std::make_shared<Geometry>(std::vector{piece});
}

}  // namespace

Points::Points(const Mesh& mesh) : Points(trianglesOf(mesh).positions) {}
Points::Points(const Model& model) : Points(model.triangles().positions) { reread = rereaderOf<Points>(model); }
Points::Points(const voxel::Model& model) : Points(model.mesh()) {
    const Points glowing(model.glowMesh());
    insert(end(), glowing.begin(), glowing.end());
    reread = rereaderOf<Points>(model);
}

Surface::Surface(const Triangles& triangles) : indices(triangles.indices) {
    positions.reserve(3 * triangles.positions.size());
    for (const Vec3& point : triangles.positions) positions.insert(positions.end(), {point.x, point.y, point.z});
}
Surface::Surface(const Mesh& mesh) : Surface(trianglesOf(mesh)) {}
Surface::Surface(const Model& model) : Surface(model.triangles()) { reread = rereaderOf<Surface>(model); }
Surface::Surface(const voxel::Model& model) : voxels(model), reread(rereaderOf<Surface>(model)) {}
Surface::Surface(const Pose& pose) : Surface(pose.triangles()) {}

btQuaternion checkedRotation(double angle, Vec3 axis, Quaternion rotation, const char* call) {
    const btQuaternion given(rotation.x, rotation.y, rotation.z, rotation.w);
    // This lets in one that was typed with two digits, and keeps out most angles with their axes.
    if (!(std::abs(given.length() - 1) < 0.011))
        fail(
            "{}: the rotation is {:g}, {:g}, {:g}, {:g}; pass a quaternion x, y, z, w of length 1, such as 0, 0, 0, 1, "
            "or give an angle and its axis to setAngle or to the options `angle` and `axis`",
            call, rotation.x, rotation.y, rotation.z, rotation.w);
    const Vector about = unit(in(physics::finite(axis, call, "the axis")), zero);
    if (physics::finite(angle, call, "the angle") == 0) return given.normalized();
    if (about == zero) fail("{}: the axis has no length; pass a direction, such as 0, 1, 0", call);
    return given.normalized() * btQuaternion(about, angle);
}

double checkedFriction(double friction, const char* call) {
    return physics::notNegative(friction, call, "friction", 1e6);
}

Part partOf(WorldState& world, const ShapeOptions& shape, const char* call) {
    Part part{.geometry = geometryOf(world, shape, call)};
    part.offset = Transform(checkedRotation(shape.angle, shape.axis, shape.quaternion, call),
                            in(physics::finite(shape.offset, call, "offset", largestSize)));
    return part;
}

std::vector<Part> partsOf(WorldState& world, const BodyOptions& options, const char* call) {
    std::vector<Part> parts;
    const auto add = [&](Part part, const auto& form, const ShapeOptions& own) {
        follow(world, part, form.hull, form.scale, hullGeometry);
        follow(world, part, form.mesh, form.scale, meshGeometry);
        part.number = static_cast<int>(parts.size()) + 1;
        part.density = physics::notNegative(own.density.value_or(options.density), call, "density");
        part.friction = checkedFriction(own.friction.value_or(options.friction), call);
        part.bounce = physics::within(own.bounce.value_or(options.bounce), 0, 1, call, "bounce");
        part.sensor = own.sensor.value_or(options.sensor), part.oneWay = own.oneWay.value_or(options.oneWay);
        part.layer = world.layers.index(own.layer ? *own.layer : options.layer, call);
        part.ignores = world.layers.set(own.ignores ? *own.ignores : options.ignores, call);
        parts.push_back(std::move(part));
    };
    parts.reserve(options.shapes.size() + 1);
    if (formsIn(options) > 0)
        add({.geometry = geometryOf(world, options, call),
             .offset = translation(in(physics::finite(options.offset, call, "offset", largestSize)))},
            options, {});
    else if (options.offset != Vec3{} || options.scale != Vec3{1, 1, 1})
        fail("{}: there is an offset or a scale, and no shape beside it; put it in each item of `shapes`", call);
    for (const ShapeOptions& shape : options.shapes) add(partOf(world, shape, call), shape, shape);
    return parts;
}

}  // namespace corsac::physics3d
