#include "post/distortion_pass.hpp"

#include "post/screen_pass.hpp"

namespace corsac::render {

gfx::Texture drawDistortions(Encoder& encoder, Passes& passes, const Target& target, Scene scene) {
    const draw::EffectList& list = encoder.frame.distortions[scene.viewIndex];
    EffectOrder& order = encoder.stores.effectOrder;
    const std::uint32_t count = order.build(list, scene.optics);
    if (count == 0) return {};
    encoder.counts.visibleEffects += static_cast<int>(count);
    const gfx::Slice records = encoder.stores.stream.allocate(count * sizeof(EffectRecord));
    order.write(records.as<EffectRecord>());

    const bool hidden = target.depthOwner != noView && scene.view.setup.lens != draw::Lens::Flat;
    const Size size{(target.size().width + 1) / 2, (target.size().height + 1) / 2};
    Target steps{.image = scratchImage(encoder.stores, size, gfx::Format::Rg16f, DistortionRole),
                 .background = Float4{}};
    scene.uniforms.halfTarget = {float(size.width) / 2, float(size.height) / 2};
    passes.begin(steps);
    encoder.bindRecords(scene, records, hidden ? target.depth : gfx::Texture());
    encoder.setView(scene.toTarget, steps.area());
    const std::uint32_t uses = (list.uses() & (draw::useTexture | draw::useOwnTexture | draw::useBeams)) |
                               (hidden ? draw::useSoftness : 0) | draw::useBlending;
    const char* fragment = hidden && target.multisampled ? "distortion_samples.frag" : "distortion.frag";
    encoder.setProgram(encoder.stores.programs->named("distortion.vert", fragment),
                       {.uses = uses, .view = scene.flags & draw::viewCurvature});
    for (const EffectOrder::Run& run : order.runs()) encoder.drawQuads(run.own, run.first, run.end);
    passes.end();
    return steps.image;
}

}  // namespace corsac::render
