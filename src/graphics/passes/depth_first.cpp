#include "passes/depth_first.hpp"

#include "passes/blends.hpp"
#include "passes/instances.hpp"

namespace corsac::render {

std::vector<BatchStart> solidsForDepthFirst(const draw::Frame& frame, const Scene& scene,
                                            const draw::Section& section) {
    std::vector<BatchStart> solids;
    const bool isCostly = scene.view.pointLightCount || scene.lampFlags || scene.flags & draw::viewOcclusion;
    if (!(scene.flags & draw::viewPhysical) || !isCostly || scene.view.setup.lens != draw::Lens::Camera) return solids;
    const auto blendsInPlace = [&](const draw::Placed::Appearance& appearance) {
        return appearance.uses & draw::useBlending && !scene.view.setup.sorts &&
               !(appearance.style & draw::styleSorted);
    };
    for (const draw::Batch& batch : frame.batchesOf(section)) {
        const draw::Shading* shading = frame.shadingOf(batch);
        // A retained batch may hold anything.
        if (batch.isQuads || batch.retained >= 0 || batch.state != draw::BatchState{.culling = batch.state.culling} ||
            (shading && shading->changesAlpha()))
            break;
        std::uint32_t end = batch.first;
        while (end < batch.end && !blendsInPlace(frame.instances[end].appearance())) ++end;
        // Stages of their own, such as a landscape's, have more triangles than a second pass would repay.
        if (!(shading && shading->material && shading->material->stages)) solids.push_back({&batch, end});
        if (end < batch.end) break;
    }
    return solids;
}

void drawDepthFirst(Encoder& encoder, const Scene& scene, std::span<const BatchStart> solids) {
    BatchPass pass = cameraDepthPassOf(scene);
    pass.culling.leavesOut = DrawList::Sorted::All;
    // Their colours are filtered differently, and would leave gaps at the edges of this depth.
    pass.culling.leavesOutCutouts = true;
    pass.colorMask = colorMaskOf(0);
    encoder.bindRecords(scene, encoder.stores.quads.quads());
    encoder.setView(scene.toTarget, scene.shown, true, true);
    for (const auto& [batch, end] : solids) {
        pass.culling.cull = cullOf(batch->state.culling, pass.culling.toClip);
        encoder.draw(pass, *batch, end);
    }
}

BatchPass cameraDepthPassOf(const Scene& scene) {
    return {.view = scene.flags,
            .culling = {.toClip = scene.optics.toClip,
                        .origin = scene.optics.origin,
                        .curvature = scene.optics.curvature,
                        .depthOnly = true,
                        .cullsFaces = scene.view.setup.lens == draw::Lens::Camera,
                        .fromCamera = true}};
}

}  // namespace corsac::render
