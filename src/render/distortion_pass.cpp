#include "render/distortion_pass.hpp"

#include "render/screen_pass.hpp"

namespace corsac::render {

gpu::Image* drawDistortions(Encoder& encoder, Passes& passes, const Target& target, Scene scene) {
    const draw::EffectList& list = encoder.frame.distortions[scene.viewIndex];
    if (list.items().empty()) return nullptr;
    EffectOrder& order = encoder.stores.effectOrder;
    const std::uint32_t count = order.build(list, scene.optics);
    if (count == 0) return nullptr;
    encoder.counts.visibleEffects += static_cast<int>(count);
    const gpu::Slice records = encoder.stores.stream.allocate(count * sizeof(EffectRecord));
    order.write(records.as<EffectRecord>());

    const bool hidden = target.depthOwner != noView && scene.view.setup.lens != draw::Lens::Flat;
    if (hidden) target.depth->transition(encoder.commands, VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL);
    const Size size{(target.size().width + 1) / 2, (target.size().height + 1) / 2};
    Target steps{.image = &scratchImage(encoder.stores, size, VK_FORMAT_R16G16_SFLOAT, DistortionRole),
                 .background = VkClearValue{}};
    scene.uniforms.halfTarget = {float(size.width) / 2, float(size.height) / 2};
    passes.begin(steps);
    encoder.bindEffects(scene, records, hidden ? target.depth : nullptr);
    encoder.setMatrix(scene.toTarget);
    encoder.setScissor(steps.area());
    encoder.setDepth(false, false);
    encoder.setMasking(draw::Masking::Off);
    const std::uint32_t uses = (list.uses() & (draw::useTexture | draw::useOwnTexture | draw::useBeams)) |
                               (scene.uses & draw::useCurvature) | (hidden ? draw::useSoftness : 0) | draw::useBlending;
    VkPipeline pipeline =
        encoder.stores.pipelines->named({.uses = uses, .format = steps.format()}, "distortion.vert",
                                        hidden && target.multisampled ? "distortion_samples.frag" : "distortion.frag");
    for (const EffectOrder::Run& run : order.runs()) encoder.drawEffects(pipeline, run);
    passes.end();
    steps.image->transition(encoder.commands, VK_IMAGE_LAYOUT_GENERAL);
    return steps.image;
}

}  // namespace corsac::render
