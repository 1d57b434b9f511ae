#include "passes/deferred_light.hpp"

#include "gfx/samplers.hpp"
#include "passes/groups.hpp"

namespace corsac::render {

void lightGBuffer(Encoder& encoder, Passes& passes, const Target& target, const Scene& scene) {
    passes.end();
    const Stage stage = encoder.enter(Stage::Lighting);
    // One pipeline serves whether or not a lamp is in sight, so none is compiled when the first appears.
    const std::uint32_t view = (scene.flags | scene.laterFlags.value_or(0)) & ~(draw::viewShrinks | draw::viewOverlaid);
    gfx::Dispatch call{.program = encoder.stores.programs->named({}, "deferred_light.comp"),
                       .constants = {0, 0, view},
                       .groups = groupsOver(target.size())};
    std::vector<gfx::Binding> images{{0, {}, target.image}, {1, {}, target.depth, gfx::unfiltered}};
    for (const gfx::Texture& image : target.gBuffer) images.push_back({int(images.size()), {}, image, gfx::unfiltered});
    call.bindings[ViewSet] = encoder.call.bindings[ViewSet];
    call.bindings[ShaderSet] = std::move(images);
    call.push.set(scene.fromTarget());
    encoder.commands.dispatch(call);
    ++encoder.counts.drawCalls;
    encoder.enter(stage);
}

}  // namespace corsac::render
