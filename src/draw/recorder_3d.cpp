#include "draw/recorder_quick.hpp"

#include "base/fail.hpp"
#include "draw/instances.hpp"
#include "draw/primitives.hpp"

#include <algorithm>
#include <bit>

namespace corsac::draw {

namespace {

constexpr std::size_t maxCachedSpheres = 64;

[[noreturn]] void failOnModelMatrix(const char* call) {
    fail("{}: the model matrix takes it past ±{:g}; the matrix lasts across frames, so undo each transform with "
         "popModel or resetModel",
         call, maxMagnitude);
}

bool isEmpty(const Geometry& geometry) { return geometry.vertexCount == 0 || geometry.indices.empty(); }

// Every skinned vertex is a weighted mean of its places under some joints, so it lies within these.
Bounds skinnedBounds(const Bounds& rest, std::span<const Mat4> joints) {
    using Column = Affine3::Column;
    Column low = Column{} + INFINITY, high = -low, total{};
    for (const Mat4& joint : joints) {
        const auto columns = std::bit_cast<std::array<Column, 4>>(joint.m);
        Column center = columns[3], extent{};
        for (int axis = 0; axis < 3; ++axis) {
            center += columns[axis] * rest.center[axis];
            extent += magnitude(columns[axis]) * rest.extent[axis];
        }
        low = center - extent < low ? center - extent : low;
        high = center + extent > high ? center + extent : high;
        total += magnitude(center) + extent;
    }
    requireUsable("draw:model", "a joint's matrix", total[0] + total[1] + total[2]);
    const Column center = (low + high) / 2, extent = (high - low) / 2;
    return {{center[0], center[1], center[2]}, {extent[0], extent[1], extent[2]}};
}

}  // namespace

void Recorder::pushModel() {
    models_.settle();
    if (tryPushModel()) return;
    fail("draw:pushModel: the model stack is {} deep, which is its limit; give each pushModel a popModel",
         modelStackDepth);
}

void Recorder::translate(double x, double y, double z) {
    requireUsable("draw:translate", "x y z", x, y, z);
    models_.settle();
    models_.tryTranslate(x, y, z);
}

void Recorder::rotate(double angle, double x, double y, double z) {
    models_.settle();
    if (tryRotate(angle, x, y, z)) return;
    requireUsable("draw:rotate", "angle x y z", angle, x, y, z);
    if (const double length = std::hypot(x, y, z); length > 1e-30)
        tryRotate(quickAngle(angle), x / length, y / length, z / length);
}

[[gnu::always_inline]] inline void Recorder::place(const char* call, const std::shared_ptr<Geometry>& geometry,
                                                   uint first, uint count, const void* shape, const Vec3& at,
                                                   const Vec3& scale) {
    const PaintRef& paint = selectedPaint(call, geometry->uvOutside);
    uint uses = geometry->uses | (geometry->tileMask ? tileUses(call, geometry->tileMask) : 0);
    if (uses & useFringes && first + count <= geometry->faceIndexCount()) uses &= ~useFringes;
    const uint part = batcher_.partFor(geometry, first, count, paint.own);
    if (!batcher_.hasRoomForInstances(1)) batcher_.makeRoomForInstances(1);
    if (scale.x != scale.y || scale.x != scale.z) models_.settle();
    solid_ = {count == geometry->indices.size() ? paintStamp_ : 0, geometry.get(), paint.index | blendStyle_, part,
              blendUses_ | paint.uses | uses};
    if (!tryPlace(shape, at, scale, true)) failOnModelMatrix(call);
}

void Recorder::cube(double x, double y, double z, double size) {
    if (tryCube(x, y, z, size)) return;
    requireUsable("draw:cube", "x y z size", x, y, z, size);
    place("draw:cube", cube_, 0, 36, cube_.get(), {x, y, z}, {size, size, size});
}

void Recorder::plane(double x, double y, double z, double width, double depth) {
    requireUsable("draw:plane", "x y z width depth", x, y, z, width, depth);
    place("draw:plane", plane_, 0, 6, plane_.get(), {x, y, z}, {width, 1, depth});
}

void Recorder::sphere(double x, double y, double z, double radius, int segments) {
    constexpr const char* call = "draw:sphere";
    requireUsable(call, "x y z radius", x, y, z, radius);
    auto found = spheres_.find(segments);
    if (found == spheres_.end()) {
        if (spheres_.size() >= maxCachedSpheres)
            std::erase_if(spheres_, [](const auto& sphere) { return sphere.second.use_count() == 1; });
        found = spheres_.emplace(segments, makeSphere(call, segments)).first;
    }
    const std::shared_ptr<Geometry>& sphere = found->second;
    place(call, sphere, 0, sphere->indices.size(), sphere.get(), {x, y, z}, {radius, radius, radius});
}

void Recorder::mesh(const MeshState& mesh, const Vec3& at, const Vec3& scale) {
    constexpr const char* call = "draw:mesh";
    if (tryMesh(mesh, at, scale)) return;
    requireUsable(call, "x y z sx sy sz", at.x, at.y, at.z, scale.x, scale.y, scale.z);
    if (!isEmpty(mesh.live(call))) place(call, mesh.geometry, 0, mesh.geometry->indices.size(), &mesh, at, scale);
}

void Recorder::meshRange(const MeshState& mesh, int first, int count, const Vec3& at, const Vec3& scale) {
    constexpr const char* call = "draw:meshRange";
    requireUsable(call, "x y z sx sy sz", at.x, at.y, at.z, scale.x, scale.y, scale.z);
    const Geometry& geometry = mesh.live(call);
    if (first < 0 || count < 0 || std::int64_t{first} + count > std::ssize(geometry.indices))
        fail("{}: {} indices from {} are not among the mesh's {}; the first is 0", call, count, first,
             geometry.indices.size());
    if (first % 3 || count % 3)
        fail("{}: first is {} and count is {}; pass multiples of 3, for whole triangles", call, first, count);
    if (count && !isEmpty(geometry)) place(call, mesh.geometry, first, count, &mesh, at, scale);
}

void Recorder::instances(const MeshState& mesh, std::span<const Instance> instances, const Vec3& at) {
    constexpr const char* call = "draw:instances";
    requireUsable(call, "x y z", at.x, at.y, at.z);
    const Geometry& geometry = mesh.live(call);
    if (isEmpty(geometry) || instances.empty()) return;
    const Affine3 model = models_.matrix();
    if (!model.usable()) failOnModelMatrix(call);
    const PaintRef& paint = selectedPaint(call, geometry.uvOutside);
    const uint uses = blendUses_ | paint.uses | geometry.uses | tileUses(call, geometry.tileMask);
    const uint part = batcher_.partFor(mesh.geometry, 0, geometry.indices.size(), paint.own);
    const Placed::Look look{color_, paint.index | blendStyle_, part, uses};

    Placed* const first = batcher_.addInstances(instances.size(), &mesh, selectedSurface_);
    const std::optional<std::size_t> bad = placeInstances(instances, {model.axes, model.offset + at}, look, first);
    if (!bad) return;
    batcher_.dropInstances(first);
    const Instance& it = instances[*bad];
    failUnusable(fmt::format("{}: instance {} (counting from 0)", call, *bad).c_str(),
                 "x y z sx sy sz qx qy qz qw angle ax ay az",
                 {it.x, it.y, it.z, it.sx, it.sy, it.sz, it.qx, it.qy, it.qz, it.qw, it.angle, it.ax, it.ay, it.az});
}

PaintRef Recorder::materialPaint(const Material& material, bool uvOutside) {
    Image::Cached& cached = material.cache[uvOutside];
    if (cached.stamp == paintStamp_) return cached.paint;
    constexpr const char* call = "draw:model";
    batcher_.ensureOpen();
    PaintRef base = material.base ? addPaint(call, *material.base, {}, uvOutside) : PaintRef{batcher_.addPaint({})};
    const bool emits = material.emissive.r > 0 || material.emissive.g > 0 || material.emissive.b > 0;
    if (emits && material.emissiveMap) {
        addPaint(call, *material.emissiveMap, {}, uvOutside);
        base.uses |= useEmissiveMap;
    }

    Paint& paint = batcher_.frame().paints[base.index];
    paint.shape = {float(material.emissive.r), float(material.emissive.g), float(material.emissive.b)};
    paint.info |= (emits ? paintEmissive : 0) | (base.uses & useEmissiveMap ? paintEmissiveMap : 0) |
                  (material.unlit ? paintUnlit : 0);
    if (material.alpha != Material::Alpha::Blend) {
        paint.info |= paintSolid;
        base.uses &= ~useBlending;
    }
    if (material.alpha == Material::Alpha::Mask) {
        const double cutoff = material.cutoff / std::max(material.color.a, 1e-9);
        paint.cutoff = static_cast<std::uint16_t>(std::clamp(cutoff, 0.0, 1.0) * 65535);
        base.uses |= useCutout;
    }
    base.uses |= useTexture | useMaterials;
    cached = {paintStamp_, base};
    return base;
}

void Recorder::modelPart(const MeshState& mesh, const Material& material, const Mat4& node,
                         std::span<const Mat4> joints, const Vec3& at, double scale) {
    constexpr const char* call = "draw:model";
    requireUsable(call, "x y z scale", at.x, at.y, at.z, scale);
    const Geometry& geometry = mesh.live(call);
    if (isEmpty(geometry)) return;
    const Affine3 placed = models_.matrix().scaled(scale, scale, scale).times(node);
    if (!placed.usable()) failOnModelMatrix(call);
    const PaintRef paint = materialPaint(material, geometry.uvOutside);
    const bool blends = material.alpha == Material::Alpha::Blend;
    const uint color = multiplyColors(
        color_, packColor(material.color.r, material.color.g, material.color.b, blends ? material.color.a : 1));
    uint uses = blendUses_ | paint.uses | (blends ? geometry.uses : geometry.uses & ~useBlending) |
                (isOpaque(color) ? 0 : useBlending);

    Storage* emissive = paint.uses & useEmissiveMap ? material.emissiveMap->surface->storage.get() : nullptr;
    Part part{mesh.geometry,
              0,
              static_cast<uint>(geometry.indices.size()),
              paint.own,
              emissive && emissive->own ? emissive : nullptr,
              geometry.bounds};
    if (part.ownEmissive) uses |= useOwnTexture;
    if (!joints.empty() && !geometry.skin.empty()) {
        std::vector<Matrix3x4>& table = batcher_.frame().joints;
        if (joints.size() < geometry.jointCount)
            fail("{}: the mesh names {} joints and its skin has {}; export the model again", call, geometry.jointCount,
                 joints.size());
        if (table.size() + geometry.jointCount > maxJoints)
            fail("{}: a frame holds at most {} joints; draw fewer poses", call, maxJoints);
        joints = joints.first(geometry.jointCount);
        part.bounds = skinnedBounds(geometry.bounds, joints);
        part.firstJoint = table.size();
        part.skinned = true;
        for (const auto& [m] : joints)
            table.push_back({{{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}});
        uses |= useSkin;
    }
    const uint index = part.skinned || part.ownEmissive
                           ? batcher_.addPart(std::move(part))
                           : batcher_.partFor(mesh.geometry, 0, part.indexCount, paint.own);
    batcher_.addInstances(1, &mesh, material.base)
        ->set(placed.axes, placed.offset + at, {color, paint.index | blendStyle_, index, uses});
}

}  // namespace corsac::draw
