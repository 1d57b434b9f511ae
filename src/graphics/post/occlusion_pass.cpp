#include "post/occlusion_pass.hpp"

#include "frame/post.hpp"
#include "gfx/samplers.hpp"
#include "passes/groups.hpp"
#include "passes/instances.hpp"
#include "passes/shadow_pass.hpp"
#include "post/screen_pass.hpp"

namespace corsac::render {

namespace {

// As in shaders/occlusion.glsl.
struct OcclusionPush {
    Float4x4 fromTarget;
    std::array<float, 2> texelDepth;
    float radius, intensity;
};

// Whether all of its opaque shapes show wherever they are in sight.
bool showsWhole(const draw::Batch& batch) {
    const bool blends = batch.isQuads && batch.uses & draw::useBlending;
    return !blends && !batch.state.clip && batch.state.masking == draw::Masking::Off;
}

gfx::Texture drawOpaqueDepth(Encoder& encoder, const Scene& scene) {
    gfx::Texture depth = scratchImage(encoder.stores, scene.occlusionSize, gfx::Format::Depth32f, OcclusionRole);
    BatchPass pass = cameraDepthPassOf(scene);
    encoder.bindRecords(scene, encoder.stores.quads.quads());
    encoder.call.state = {.depthTest = gfx::Compare::GreaterEqual, .depthWrite = true};
    encoder.call.scissor.reset();
    encoder.call.push.set(scene.toTarget);
    encoder.commands.beginPass({.depth = {.image = {depth}, .load = gfx::Load::Clear}});
    for (const draw::Batch* batch : castersOf(encoder.frame, scene)) {
        pass.culling.cull = cullOf(batch->state.culling, pass.culling.toClip);
        if (showsWhole(*batch)) encoder.draw(pass, *batch, batch->end);
    }
    encoder.commands.endPass();
    return depth;
}

}  // namespace

bool holdsAllOccluders(const draw::Frame& frame, const Scene& scene, std::span<const BatchStart> solids) {
    for (const draw::Batch* batch : castersOf(frame, scene)) {
        std::uint32_t end = batch->first;
        if (!solids.empty() && solids[0].batch == batch) end = solids[0].end, solids = solids.subspan(1);
        if (!showsWhole(*batch) || batch->first == batch->end) continue;
        if (batch->isQuads || batch->retained >= 0) return false;
        for (std::uint32_t i = batch->first; i < batch->end; ++i) {
            const std::uint32_t uses = frame.instances[i].appearance().uses;
            if (uses & draw::useCutout || (i >= end && !(uses & draw::useBlending))) return false;
        }
    }
    return true;
}

gfx::Texture drawOcclusion(Encoder& encoder, const Scene& scene, const gfx::Texture& depth) {
    const AmbientOcclusion& options = *scene.view.setup.post->options.ambientOcclusion;
    const Float4& terms = scene.uniforms.occlusion;
    const Size size = scene.occlusionSize;
    gfx::Dispatch call{.groups = groupsOver(size)};
    call.push.set(
        OcclusionPush{scene.fromTarget(), {terms[2], terms[3]}, float(options.radius), float(options.intensity)});
    const auto filter = [&](const gfx::Texture& source, std::string_view shader, Role role) {
        gfx::Texture image = encoder.stores.images.get(
            {.width = size.width, .height = size.height, .format = gfx::Format::Rg32f, .storage = true}, role);
        call.program = encoder.stores.programs->named({}, shader);
        call.bindings[0] = {{0, {}, source, gfx::unfiltered}, {1, {}, image}};
        encoder.commands.dispatch(call);
        ++encoder.counts.drawCalls;
        return image;
    };
    const gfx::Texture reduced =
        depth ? filter(depth, "occlusion_depth.comp", SmoothedRole) : drawOpaqueDepth(encoder, scene);
    const gfx::Texture noisy = filter(reduced, "occlusion_horizons.comp", OcclusionRole);
    return filter(noisy, "occlusion_blur.comp", SmoothedRole);
}

}  // namespace corsac::render
