#include "render/section.hpp"

#include "passes/blends.hpp"
#include "passes/deferred_light.hpp"
#include "passes/instances.hpp"
#include "passes/look_pass.hpp"
#include "passes/overlaps.hpp"
#include "passes/raw_call.hpp"
#include "passes/retained_quads.hpp"
#include "passes/scene_copy.hpp"

namespace corsac::render {

namespace {

// Each costs a pass over the picture. Solids that come later in the section are lit as they are drawn.
constexpr int mostLightPasses = 4;

// Whether its opaque shapes replace all that was in their pixels, or else leave them alone.
bool replacesPixels(const draw::Batch& batch) {
    return batch.rawCall < 0 && batch.state.blending == draw::Blending::Over &&
           batch.state.colorMask == draw::allChannels;
}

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
                   .clipsIn = &scene};
    // So does the light of the G-buffer.
    int lightPassesLeft = target.gBuffer.empty() ? 0 : mostLightPasses;
    const auto addLight = [&] {
        if (!std::exchange(encoder.pixelsWait, false)) return;
        lightGBuffer(encoder, passes, target, scene);
        passes.begin(target);
        if (--lightPassesLeft == 0) pass.defers = false;
    };
    const auto finishBackground = [&] {
        addSky();
        addLight();
    };
    pass.beforeBlending = std::cref(finishBackground);
    const auto copy = [&] {
        finishBackground();
        return copyScene(encoder, passes, target, scene);
    };
    if (lens == draw::Lens::Camera && target.depth && target.depth.options().sampled && shown == Shown::All)
        pass.copyScene = std::cref(copy);
    encoder.call.push.set(scene.toTarget);
    const auto hasColors = [&](const draw::Batch& batch) {
        return shown == Shown::All || (shown == Shown::Tints && tints(batch));
    };
    // Sets the batch's state, and draws some of it with `drawPart`.
    const auto under = [&](const draw::Batch& batch, const auto& drawPart) {
        const bool depth = target.depth && !scene.overlay && batch.state.masking != draw::Masking::Write;
        encoder.call.scissor = scissorOf(scene, batch.state.clip);
        encoder.setDepth(depth, depth);
        encoder.setMasking(batch.state.masking, batch.state.maskRule);
        pass.colorMask = colorMaskOf(hasColors(batch) ? batch.state.colorMask : 0);
        pass.culling.cull = cullOf(batch.state.culling, pass.culling.toClip);
        if (!replacesPixels(batch)) addLight();
        pass.defers = lightPassesLeft > 0 && depth && replacesPixels(batch);
        const int callsBefore = encoder.counts.drawCalls;
        drawPart();
        if (const int calls = encoder.counts.drawCalls - callsBefore;
            calls > 0 && shown == Shown::All && batch.rawCall < 0)
            encoder.stores.profiler.drewBatch(section, batch, encoder.stores.drawList.runs(), calls);
    };
    TranslucentOrder& order = encoder.stores.translucentOrder;
    order.start(encoder.frame, scene.view, scene.optics);
    const auto drawWaiting = [&](std::size_t kept) {
        if (order.waiting() == kept) return;
        order.flush(kept, [&](const TranslucentOrder::Run& run) {
            pass.culling.layering = run.layering;
            pass.culling.triangles = run.sortedIndices ? &encoder.stores.triangleOrder : nullptr;
            if (run.sortedIndices) pass.culling.triangles->start(encoder.stores.stream, run.sortedIndices);
            under(run.batch, [&] { drawInstancesInOrder(encoder, pass, run.batch, run.instances); });
        });
        pass.culling.layering = Layering::None;
        pass.culling.triangles = nullptr;
    };
    const auto drawPuttingOff = [&](const draw::Batch& batch, std::optional<DrawList::Sorted> choice) {
        const std::size_t earlier = scene.view.setup.sorts ? order.waiting() : 0;
        for (std::uint32_t first = batch.first, end = 0; first < batch.end; first = end) {
            end = order.gather(batch, first);
            if (choice && end > first) {
                pass.culling.leavesOut = *choice;
                under(batch, [&] { encoder.draw(pass, rangeOfBatch(encoder.frame, batch, first, end), end); });
                pass.culling.leavesOut = DrawList::Sorted::None;
            }
            if (end < batch.end) drawWaiting(0);
        }
        // The mask may not last.
        if (batch.state.masking != draw::Masking::Off) drawWaiting(earlier);
    };

    for (const draw::Batch& batch : encoder.frame.batchesOf(section)) {
        if (!hasColors(batch) && (!target.depth || batch.rawCall >= 0)) continue;
        if (batch.state != draw::BatchState{} || batch.rawCall >= 0 || lens != draw::Lens::Camera) addSky();
        if (batch.state.masking == draw::Masking::Restart) {
            passes.clearDepth(scene.layout.viewport, std::nullopt, 0);
            continue;
        }
        // An overlay has no depth, so its order is all that counts.
        const auto choice = scene.overlay ? DrawList::Sorted::None : order.choiceFor(batch);
        if (choice != DrawList::Sorted::None && batch.end > batch.first) {
            drawPuttingOff(batch, choice);
            continue;
        }
        if (order.mustPrecede(batch)) drawWaiting(0);
        under(batch, [&] {
            if (batch.rawCall >= 0)
                drawRawCall(encoder, encoder.frame.rawCalls[batch.rawCall], scene.layout.picture, batch.state.masking);
            else if (hasColors(batch) && batch.state.readsTarget())
                drawOverCopies(encoder, passes, target, scene, pass, batch);
            else
                encoder.draw(pass, batch, batch.end);
        });
    }
    drawWaiting(0);
    finishBackground();
}

}  // namespace corsac::render
