#include "frame/deformation.hpp"
#include "scene/recorder.hpp"

#include <algorithm>

namespace corsac::draw {

void SceneRecorder::modelPart(const MeshState& mesh, const SurfaceValues& own, const Affine3& placed,
                              const Deformation* deformation) {
    constexpr const char* call = "draw:model";
    const Geometry& geometry = mesh.live(call);
    if (isEmpty(geometry)) return;
    requireFit(call, geometry);
    if (!placed.usable()) failOnMatrix(call);
    const State& state = context_.state();
    Batcher& batcher = context_.batcher();
    const SurfaceValues* selected = state.surface ? selectedValues(call) : nullptr;
    const SurfaceValues& material = selected ? *selected : own;
    const SurfacePaint& made = materialPaint(call, material, geometry.uvOutside, false);
    const PaintRef& paint = made.paint;
    const bool blends = material.alpha == SurfaceValues::Alpha::Blend;
    const uint color = multiplyColors(context_.color(), packColor(material.color.r, material.color.g, material.color.b,
                                                                  blends ? material.color.a : 1));
    uint uses = state.blendUses | paint.uses | (blends ? geometry.uses : geometry.uses & ~useBlending) |
                (isOpaque(color) ? 0 : useBlending);

    Part part{mesh.geometry,  0, static_cast<uint>(geometry.indices.size()), paint.own, made.ownEmissive,
              geometry.bounds};
    part.maps = made.maps;
    if (deformation) {
        part.bounds = deformation->bounds;
        part.firstJoint = deformation->firstJoint, part.jointRows = deformation->jointRows;
        part.skinned = deformation->skinned, part.weightCount = deformation->weightCount;
        uses |= (part.skinned ? useSkin : 0) | (part.weightCount ? useMorphs : 0);
    }
    const uint index = deformation
                           ? batcher.addPart(std::move(part))
                           : batcher.partFor(mesh.geometry, 0, part.indexCount, paint.own, made.ownEmissive, made.maps);
    const uint style = paint.index | state.blendStyle | (material.doubleSided ? styleTwoSided : 0) |
                       (uses & useBlending ? styleSorted : 0);
    uint& firstSorted = batcher.frame().views[state.view].firstSorted;
    if (style & styleSorted) firstSorted = std::min(firstSorted, batcher.mark().instances);
    batcher.addInstances(1, &mesh, material.base)->set(placed.axes, placed.offset, {color, style, index, uses});
}

}  // namespace corsac::draw
