#include "render/top_pass.hpp"

#include "passes/target.hpp"

namespace corsac::render {

void drawOnTop(Stores& stores, gfx::Commands& commands, const gfx::Texture& window, const draw::Frame& frame,
               std::span<const draw::Quad> quads) {
    Encoder encoder(stores, frame, commands, Encoder::OnTop{});
    Target target{.image = window, .colorKept = true};
    const Scene scene(frame, frame.sections[0], target.size(), 1);
    Passes passes(encoder);
    passes.begin(target);
    encoder.bindRecords(scene, stores.stream.copy(quads));
    encoder.setView(scene.toTarget, scene.shown);
    for (const draw::Batch& batch : frame.batches)
        if (batch.isQuads) encoder.draw({.view = scene.flags}, batch, batch.end);
    passes.end();
}

}  // namespace corsac::render
