#include "passes/look_pass.hpp"

#include "passes/blends.hpp"

#include <algorithm>

namespace corsac::render {

using std::uint32_t;

namespace {

using draw::uint;
#include "frame/sky.inc"

uint32_t partsOf(const LookUniforms& sky) {
    return (sky.stars != Float3{} ? skyStars : 0) | (sky.moon != Float3{} ? skyMoon : 0) |
           (sky.clouds > 0 ? skyClouds : 0);
}

void drawPaintedSky(Encoder& encoder, const Scene& scene, uint32_t view) {
    const gfx::Program& program = encoder.stores.programs->named("sky.vert", "sky.frag");
    const uint32_t parts = partsOf(scene.uniforms.look);
    encoder.setProgram(program, {.choice = parts, .view = view});
    encoder.drawCover();
    // The stars and the moon come and go with the hour.
    for (const uint32_t change : {skyStars, skyMoon, skyStars | skyMoon}) {
        encoder.setProgram(program, {.choice = parts ^ change, .view = view});
        encoder.prepare();
    }
}

void drawPanorama(Encoder& encoder, const Scene& scene, uint32_t view) {
    const gfx::Texture& panorama = encoder.stores.environments.of(scene.viewIndex)->panorama;
    encoder.setProgram(encoder.stores.programs->named("sky.vert", "panorama.frag"), {.view = view});
    const gfx::Bindings textures =
        std::exchange(encoder.call.bindings[BatchSet], {{BindOwnTexture, {}, panorama, Environments::panoramaSampler}});
    encoder.drawCover();
    encoder.call.bindings[BatchSet] = textures;
}

void setEffectProgram(Encoder& encoder, const Target& target, const Scene& scene, uint32_t uses) {
    using namespace draw;
    const char* fragment = uses & useSoftness && target.multisampled ? "effect_samples.frag" : "effect.frag";
    if (uses & useRepeats) uses |= useFullFilter;
    encoder.setProgram(encoder.stores.programs->named("effect.vert", fragment),
                       {.uses = (uses & ~(useMipmaps | useGlow | useNearest | useManyTaps | useAtlas)) | useBlending,
                        .view = scene.flags & ~(viewShadows | viewPointLights | viewLamps | viewLampShadows |
                                                viewOcclusion | viewPerspective | viewShrinks | viewOverlaid)});
    encoder.call.state.colorMask = colorMaskOf(encoder.frame.effects[scene.viewIndex].colorMask());
    encoder.call.layout = {};
}

}  // namespace

bool showsSky(const draw::View& view) {
    const draw::SceneLighting& lighting = view.setup.lighting;
    return (lighting.sky || (lighting.panorama && lighting.environment.background)) &&
           view.setup.lens != draw::Lens::Flat;
}

void drawSky(Encoder& encoder, const Target& target, const Scene& scene) {
    encoder.setView(scene.fromTarget(), scene.shown, bool(target.depth), bool(target.depth));
    const uint32_t view = scene.flags & (draw::viewPhysical | draw::viewLinearTarget | draw::viewFloatTarget);
    scene.view.setup.lighting.sky ? drawPaintedSky(encoder, scene, view & draw::viewPhysical ? view : 0)
                                  : drawPanorama(encoder, scene, view);
    encoder.call.push.set(scene.toTarget);
}

bool endsWithEffects(const draw::Frame& frame, uint32_t index) {
    const draw::Section& section = frame.sections[index];
    const draw::EffectList& list = frame.effects[section.view];
    if (list.items().empty() || section.overlay || index < list.lastSection()) return false;
    const auto hasSolids = [&](const draw::Section& other) {
        return other.view == section.view && !other.overlay && other.endBatch > other.firstBatch;
    };
    return (index == list.lastSection() || hasSolids(section)) &&
           std::none_of(frame.sections.begin() + index + 1, frame.sections.end(), hasSolids);
}

void drawEffects(Encoder& encoder, Passes& passes, Target& target, const Scene& scene) {
    const draw::EffectList& list = encoder.frame.effects[scene.viewIndex];
    EffectOrder& order = encoder.stores.effectOrder;
    const uint32_t count = order.build(list, scene.optics);
    encoder.counts.visibleEffects += static_cast<int>(count);
    // With none in sight, some soon will be. Mist lies in patches, so a later frame may have only the other effects.
    if (count == 0 || list.uses() & draw::useSoftness) {
        setEffectProgram(encoder, target, scene, count ? list.uses() & ~draw::useSoftness : list.uses());
        encoder.prepare();
    }
    if (count == 0) return;
    const gfx::Slice records = encoder.stores.stream.allocate(count * sizeof(EffectRecord));
    order.write(records.as<EffectRecord>());

    // Shaders may read the depth only in a pass that cannot change it.
    const bool soft = list.uses() & draw::useSoftness;
    if (soft) {
        passes.end();
        target.depthReadOnly = true;
        passes.begin(target);
    }
    encoder.bindRecords(scene, records, soft ? target.depth : gfx::Texture());
    encoder.setView(scene.toTarget, scene.shown, true, false);
    setEffectProgram(encoder, target, scene, list.uses());
    for (const EffectOrder::Run& run : order.runs()) encoder.drawQuads(run.own, run.first, run.end);
    if (soft) {
        passes.end();
        target.depthReadOnly = false;
    }
}

}  // namespace corsac::render
