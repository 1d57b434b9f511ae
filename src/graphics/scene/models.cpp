#include "scene/deformation.hpp"
#include "scene/recorder.hpp"

#include <algorithm>

namespace corsac::draw {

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
    // For where it is drawn as a cut-out, as in a shadow map: clear texels hide nothing.
    if (material.alpha == SurfaceValues::Alpha::Blend) paint.cutoff = UINT16_MAX / 64;
    if (material.alpha == SurfaceValues::Alpha::Mask) {
        const double cutoff = material.cutoff / std::max(material.color.a, 1e-9);
        paint.cutoff = static_cast<std::uint16_t>(std::clamp(cutoff, 0.0, 1.0) * 65535);
        base.uses |= useCutout;
    }
    base.uses |= useTexture | useMaterials;
    cached = {context_.state().paintStamp, base};
    return base;
}

void SceneRecorder::modelPart(const MeshState& mesh, const SurfaceValues& material, const Affine3& placed,
                              const Deformation* deformation) {
    constexpr const char* call = "draw:model";
    const Geometry& geometry = mesh.live(call);
    if (isEmpty(geometry)) return;
    requireFit(call, geometry);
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
    if (deformation) {
        part.bounds = deformation->bounds;
        part.firstJoint = deformation->firstJoint, part.jointRows = deformation->jointRows;
        part.skinned = deformation->skinned, part.weightCount = deformation->weightCount;
        uses |= (part.skinned ? useSkin : 0) | (part.weightCount ? useMorphs : 0);
    }
    const uint index = deformation || part.ownEmissive ? batcher.addPart(std::move(part))
                                                       : batcher.partFor(mesh.geometry, 0, part.indexCount, paint.own);
    const uint style = paint.index | state.blendStyle | (material.doubleSided ? styleTwoSided : 0) |
                       (uses & useBlending ? styleSorted : 0);
    uint& firstSorted = batcher.frame().views[state.view].firstSorted;
    if (style & styleSorted) firstSorted = std::min(firstSorted, batcher.mark().instances);
    batcher.addInstances(1, &mesh, material.base)->set(placed.axes, placed.offset, {color, style, index, uses});
}

}  // namespace corsac::draw
