#include "base/fail.hpp"
#include "scene/recorder.hpp"

#include <algorithm>
#include <bit>

namespace corsac::draw {

namespace {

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

PaintRef SceneRecorder::materialPaint(const SurfaceValues& material, bool uvOutside) {
    Image::Cached& cached = material.cache[uvOutside];
    if (context_.isCurrent(cached)) return cached.paint;
    constexpr const char* call = "draw:model";
    context_.ensureOpen();
    Batcher& batcher = context_.batcher();
    PaintRef base =
        material.base ? context_.addPaint(call, *material.base, {}, uvOutside) : PaintRef{batcher.addPaint({})};
    const bool emits = material.emissive.r > 0 || material.emissive.g > 0 || material.emissive.b > 0;
    if (emits && material.emissiveMap) {
        context_.addPaint(call, *material.emissiveMap, {}, uvOutside);
        base.uses |= useEmissiveMap;
    }

    Paint& paint = batcher.frame().paints[base.index];
    paint.shape = {float(material.emissive.r), float(material.emissive.g), float(material.emissive.b)};
    paint.info |= (emits ? paintEmissive : 0) | (base.uses & useEmissiveMap ? paintEmissiveMap : 0) |
                  (material.unlit ? paintUnlit : 0);
    if (material.alpha != SurfaceValues::Alpha::Blend) {
        paint.info |= paintSolid;
        base.uses &= ~useBlending;
    }
    if (material.alpha == SurfaceValues::Alpha::Mask) {
        const double cutoff = material.cutoff / std::max(material.color.a, 1e-9);
        paint.cutoff = static_cast<std::uint16_t>(std::clamp(cutoff, 0.0, 1.0) * 65535);
        base.uses |= useCutout;
    }
    base.uses |= useTexture | useMaterials;
    cached = {context_.state().paintStamp, base};
    return base;
}

void SceneRecorder::modelPart(const MeshState& mesh, const SurfaceValues& material, const Mat4& node,
                              std::span<const Mat4> joints, const Vec3& at, double scale) {
    constexpr const char* call = "draw:model";
    requireUsable(call, "x y z scale", at.x, at.y, at.z, scale);
    const Geometry& geometry = mesh.live(call);
    if (isEmpty(geometry)) return;
    requireFit(call, geometry);
    const Affine3 placed = models_.matrix().scaled(scale, scale, scale).times(node);
    if (!placed.usable()) failOnMatrix(call);
    const State& state = context_.state();
    Batcher& batcher = context_.batcher();
    const PaintRef paint = materialPaint(material, geometry.uvOutside);
    const bool blends = material.alpha == SurfaceValues::Alpha::Blend;
    const uint color = multiplyColors(context_.color(), packColor(material.color.r, material.color.g, material.color.b,
                                                                  blends ? material.color.a : 1));
    uint uses = state.blendUses | paint.uses | (blends ? geometry.uses : geometry.uses & ~useBlending) |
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
        std::vector<Matrix3x4>& table = batcher.frame().joints;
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
    const uint index = part.skinned || part.ownEmissive ? batcher.addPart(std::move(part))
                                                        : batcher.partFor(mesh.geometry, 0, part.indexCount, paint.own);
    batcher.addInstances(1, &mesh, material.base)
        ->set(placed.axes, placed.offset + at,
              {color, paint.index | state.blendStyle | (material.doubleSided ? styleTwoSided : 0), index, uses});
}

}  // namespace corsac::draw
