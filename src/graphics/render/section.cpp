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

// Draws the depth of a section's solids, as far as the first shape that blends or could tell the difference. Each pixel
// of those is then shaded only once.
void drawDepthFirst(Encoder& encoder, const Scene& scene, const draw::Section& section, BatchPass pass) {
    pass.culling.depthOnly = pass.culling.fromCamera = true;
    pass.culling.leavesOut = DrawList::Sorted::All;
    pass.colorMask = colorMaskOf(0);
    pass.beforeBlending = nullptr;
    pass.copyScene = nullptr;
    pass.laterView.reset();
    encoder.call.scissor = scissorOf(scene, std::nullopt);
    encoder.setDepth(true, true);
    encoder.setMasking(draw::Masking::Off);
    for (const draw::Batch& batch : encoder.frame.batchesOf(section)) {
        const draw::Shading* shading = encoder.frame.shadingOf(batch);
        if (batch.isQuads || batch.state != draw::BatchState{.culling = batch.state.culling} ||
            (shading && shading->changesAlpha()))
            return;
        // A retained batch may hold anything.
        if (batch.retained >= 0) return;
        std::uint32_t end = batch.first;
        const auto blendsInPlace = [&](const draw::Placed::Appearance& appearance) {
            return appearance.uses & draw::useBlending && !scene.view.setup.sorts &&
                   !(appearance.style & draw::styleSorted);
        };
        while (end < batch.end && !blendsInPlace(encoder.frame.instances[end].appearance())) ++end;
        pass.culling.cull = cullOf(batch.state.culling, pass.culling.toClip);
        // Stages of their own, such as a landscape's, have more triangles than a second pass would repay.
        if (!(shading && shading->material && shading->material->stages)) encoder.draw(pass, batch, end);
        if (end < batch.end) return;
    }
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
    constexpr std::uint32_t costly = draw::viewPhysical | draw::viewPointLights;
    if ((scene.flags & costly) == costly && lens == draw::Lens::Camera && target.depth && shown == Shown::All)
        drawDepthFirst(encoder, scene, section, pass);
    const auto hasColors = [&](const draw::Batch& batch) {
        return shown == Shown::All || (shown == Shown::Tints && tints(batch));
    };
    // Sets the batch's state, and draws some of it with `drawPart`.
    const auto under = [&](const draw::Batch& batch, const auto& drawPart) {
        const bool depth = target.depth && !scene.overlay && batch.state.masking != draw::Masking::Write;
        encoder.call.scissor = scissorOf(scene, batch.state.clip);
        encoder.setDepth(depth, depth);
        encoder.setMasking(batch.state.masking);
        pass.colorMask = colorMaskOf(hasColors(batch) ? batch.state.colorMask : 0);
        pass.culling.cull = cullOf(batch.state.culling, pass.culling.toClip);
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
    addSky();
}

}  // namespace corsac::render
