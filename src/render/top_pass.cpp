#include "render/top_pass.hpp"

#include "render/target.hpp"

namespace corsac::render {

void drawOnTop(Stores& stores, VkCommandBuffer commands, gpu::Image& window, const draw::Frame& frame,
               std::span<const draw::Quad> quads) {
    Encoder encoder(stores, frame, commands, Encoder::OnTop{});
    Target target{.image = &window, .colorKept = true};
    const Scene scene(frame, frame.sections[0], target.size(), 1);
    Passes passes(encoder);
    passes.begin(target);
    encoder.bindEffects(scene, stores.stream.copy(quads), nullptr);
    encoder.setMatrix(scene.toTarget);
    encoder.setScissor(scene.shown);
    encoder.setDepth(false, false);
    encoder.setMasking(draw::Masking::Off);
    for (const draw::Batch& batch : frame.batches)
        if (batch.isQuads) encoder.draw({.format = target.format(), .uses = scene.uses}, batch, batch.end);
    passes.end();
}

}  // namespace corsac::render
