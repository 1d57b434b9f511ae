#include "passes/shadow_pass.hpp"

namespace corsac::render {

namespace {

// The other blends only tint what lies behind.
bool castsShadows(draw::Blending blending) {
    return blending == draw::Blending::Over || blending == draw::Blending::Replace;
}

// Moves the near and far planes out of the way, since a caster may be at any distance towards the light.
draw::Matrix withoutEnds(draw::Matrix toClip) {
    for (std::size_t i = 2; i < toClip.size(); i += 4) toClip[i] /= 4096;
    toClip[14] += 0.5;
    return toClip;
}

void drawCasters(Encoder& encoder, const Scene& scene, int cascade) {
    const BatchPass pass{.view = draw::viewPerspective,
                         .culling = {.toClip = withoutEnds(scene.cascades[cascade].toClip),
                                     .origin = scene.optics.origin,
                                     .within = scene.cascades[cascade].casters,
                                     .depthOnly = true,
                                     .cullsFaces = true}};
    const int sunCascades = scene.view.setup.lighting.shadows.cascades;
    const int own = cascade < sunCascades ? cascade : cascade - sunCascades;
    const draw::Mark& end = scene.view.casterEnds[std::min(own, sunCascades - 1)];
    encoder.call.push.set(toFloats(scene.cascades[cascade].toClip));
    for (const draw::Section& section : encoder.frame.sections) {
        if (section.view != scene.viewIndex || section.overlay) continue;
        for (const draw::Batch& batch : encoder.frame.batchesOf(section))
            if (batch.state.masking != draw::Masking::Write && castsShadows(batch.state.blending))
                encoder.draw(pass, batch, std::min(batch.end, batch.isQuads ? end.quads : end.instances));
    }
}

}  // namespace

gfx::Texture drawShadows(Encoder& encoder, Scene scene) {
    const ShadowOptions& options = scene.view.setup.lighting.shadows;
    const int layers = static_cast<int>(scene.cascades.size());
    gfx::Texture map = encoder.stores.images.get({.width = options.size,
                                                  .height = options.size,
                                                  .format = gfx::Format::Depth32f,
                                                  .kind = gfx::TextureKind::Array,
                                                  .layers = layers,
                                                  .target = true});
    encoder.bindScene(scene);
    // A shadow map's depth runs from 0 (near) to 1, as ShadowOptions::bias expects.
    encoder.call.state = {.depthTest = gfx::Compare::LessEqual, .depthWrite = true};
    encoder.call.scissor.reset();
    for (int cascade = 0; cascade < layers; ++cascade) {
        encoder.commands.beginPass({.depth = {.image = {map, cascade}, .load = gfx::Load::Clear, .clear = 1}});
        drawCasters(encoder, scene, cascade);
        encoder.commands.endPass();
    }
    return map;
}

}  // namespace corsac::render
