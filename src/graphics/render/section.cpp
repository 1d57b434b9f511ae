#include "render/section.hpp"

#include "passes/blends.hpp"
#include "passes/instances.hpp"
#include "passes/look_pass.hpp"
#include "passes/overlaps.hpp"
#include "passes/raw_call.hpp"
#include "passes/retained_quads.hpp"
#include "passes/scene_copy.hpp"

namespace corsac::render {

namespace {

// Interrupts the open pass, and binds a copy of those parts of its target.
void copyBackdrop(Encoder& encoder, Passes& passes, Target& target, std::span<const gfx::PixelRect> parts) {
    const auto [width, height] = target.size();
    passes.end();
    const gfx::Texture copy =
        encoder.stores.images.get({.width = width, .height = height, .format = target.image.format()});
    for (const gfx::PixelRect& part : parts) encoder.commands.copy(target.image, {part}, copy, {part});
    passes.begin(target);
    encoder.bindBackdrop(copy);
}

void drawOverCopies(Encoder& encoder, Passes& passes, Target& target, const Scene& scene, const BatchPass& pass,
                    const draw::Batch& batch) {
    OverlapSplitter splitter(encoder.frame, scene, batch, *encoder.call.scissor,
                             [&](auto parts) { copyBackdrop(encoder, passes, target, parts); });
    if (batch.retained >= 0)
        return batch.isQuads ? drawRetainedQuads(encoder, pass, batch, &splitter)
                             : drawInstances(encoder, pass, batch, batch.end, &splitter);
    draw::Batch run = batch;
    run.end = run.first;
    const auto add = [&](std::uint32_t first, std::uint32_t end) {
        if (run.first == run.end) run.first = first;
        run.end = end;
    };
    const auto flush = [&] {
        if (run.first == run.end) return;
        splitter.endRun();
        encoder.draw(pass, run, run.end);
        run.first = run.end;
    };
    const OverlapSplitter::Drawer drawer{add, flush};
    if (batch.isQuads) splitter.addQuads(encoder.frame.readableQuads, batch.first, batch.end, {}, drawer);
    for (std::uint32_t i = batch.first; !batch.isQuads && i < batch.end; ++i) {
        draw::Placed& placed = encoder.frame.instances[i];
        const draw::Affine3 model{placed.settle(), placed.position()};
        splitter.addInstance(i, model, placed.appearance(), drawer);
    }
    flush();
}

}  // namespace

bool tints(const draw::Batch& batch) {
    const draw::BatchState& state = batch.state;
    return state.blending != draw::Blending::Over && state.blending != draw::Blending::Replace &&
           state.masking != draw::Masking::Write && batch.rawCall < 0;
}

void drawBatches(Encoder& encoder, Passes& passes, Target& target, const Scene& scene, const draw::Section& section,
                 bool skyIsDue, Shown shown) {
    const draw::Lens lens = scene.overlay ? draw::Lens::Flat : scene.view.setup.lens;
    // The sky waits until something needs it as a background, since the solids before that hide much of it.
    const auto addSky = [&] {
        if (!std::exchange(skyIsDue, false)) return;
        const Stage stage = encoder.enter(Stage::Sky);
        drawSky(encoder, target, scene);
        encoder.enter(stage);
    };
    BatchPass pass{.view = scene.flags,
                   .laterView = scene.laterFlags,
                   .culling = {.toClip = scene.optics.toClip,
                               .origin = scene.optics.origin,
                               .curvature = scene.optics.curvature,
                               .regroups = lens != draw::Lens::Flat,
                               .cullsFaces = lens == draw::Lens::Camera},
                   .beforeBlending = std::cref(addSky),
                   .clipsIn = &scene};
    const auto copy = [&] {
        addSky();
        return copyScene(encoder, passes, target, scene);
    };
    if (lens == draw::Lens::Camera && target.depth && target.depth.options().sampled && shown == Shown::All)
        pass.copyScene = std::cref(copy);
    encoder.call.push.set(scene.toTarget);
    for (const draw::Batch& batch : encoder.frame.batchesOf(section)) {
        const draw::Masking masking = batch.state.masking;
        const bool colors = shown == Shown::All || (shown == Shown::Tints && tints(batch));
        if (!colors && (!target.depth || batch.rawCall >= 0)) continue;
        if (batch.state != draw::BatchState{} || batch.rawCall >= 0 || lens != draw::Lens::Camera) addSky();
        if (masking == draw::Masking::Restart) {
            passes.clearDepth(scene.layout.viewport, std::nullopt, 0);
            continue;
        }
        const bool depth = target.depth && !scene.overlay && masking != draw::Masking::Write;
        encoder.call.scissor = scissorOf(scene, batch.state.clip);
        encoder.setDepth(depth, depth);
        encoder.setMasking(masking);
        if (batch.rawCall >= 0) {
            drawRawCall(encoder, encoder.frame.rawCalls[batch.rawCall], scene.layout.picture, masking);
            continue;
        }
        pass.colorMask = colorMaskOf(colors ? batch.state.colorMask : 0);
        pass.culling.cull = cullOf(batch.state.culling, pass.culling.toClip);
        const int callsBefore = encoder.counts.drawCalls;
        if (colors && batch.state.readsTarget())
            drawOverCopies(encoder, passes, target, scene, pass, batch);
        else
            encoder.draw(pass, batch, batch.end);
        if (const int calls = encoder.counts.drawCalls - callsBefore; calls > 0 && shown == Shown::All)
            encoder.stores.profiler.drewBatch(section, batch, encoder.stores.drawList.runs(), calls);
    }
    addSky();
}

}  // namespace corsac::render
