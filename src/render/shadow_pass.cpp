#include "render/shadow_pass.hpp"

#include "render/target.hpp"

namespace corsac::render {

namespace {

void drawCasters(Encoder& encoder, const Scene& scene, int cascade) {
    const Pass pass{.format = {.depth = VK_FORMAT_D32_SFLOAT},
                    .uses = draw::useDepthOnly | draw::usePerspective | draw::useFullFilter,
                    .culling = {.toClip = scene.cascades[cascade].toClip,
                                .origin = scene.optics.origin,
                                .within = scene.cascades[cascade].casters,
                                .depthOnly = true,
                                .cullsFaces = true}};
    const draw::Mark& end = scene.view.casterEnds[cascade];
    encoder.setMatrix(toFloats(pass.culling.toClip));
    for (const draw::Section& section : encoder.frame.sections) {
        if (section.view != scene.viewIndex || section.overlay) continue;
        for (const draw::Batch& batch : encoder.frame.batchesOf(section))
            if (batch.state.masking != draw::Masking::Write && batch.state.blending != draw::Blending::Multiply)
                encoder.draw(pass, batch, std::min(batch.end, batch.isQuads ? end.quads : end.instances));
    }
}

}  // namespace

gpu::Image& drawShadows(Encoder& encoder, Scene scene) {
    const ShadowOptions& options = scene.view.setup.lighting.shadows;
    gpu::Image& map = encoder.stores.images.get(shadowMapSpec(options.size, options.cascades));
    const VkExtent2D size{map.spec().width, map.spec().height};
    map.discard();
    map.transition(encoder.commands, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    encoder.bindScene(scene, nullptr);

    for (int cascade = 0; cascade < options.cascades; ++cascade) {
        const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              .imageView = map.attachment(cascade),
                                              .imageLayout = map.layout(),
                                              .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                              .clearValue = {.depthStencil = {1, 0}}};
        const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = {{}, size},
                                   .layerCount = 1,
                                   .pDepthAttachment = &depth};
        const Rendering rendering(encoder, info);
        encoder.setScissor({0, 0, double(size.width), double(size.height)});
        encoder.setDepth(true, true);
        encoder.setMasking(draw::Masking::Off);
        drawCasters(encoder, scene, cascade);
    }
    map.transition(encoder.commands, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return map;
}

}  // namespace corsac::render
