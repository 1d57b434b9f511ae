#include "api/batch/redraw.hpp"

#include "api/batch/recording.hpp"
#include "api/draw_impl.hpp"
#include "frame/retained/flat_sight.hpp"

#include <corsac/vector.hpp>

namespace corsac::api {

namespace {

using retained::Scale;

// Text is fitted to the very pixels of this many sizes in a frame. At any more it is resampled, as turned text is.
constexpr std::size_t mostExactScales = 4;

Scale scaleOf(const draw::Recorder& recorder, BatchState& batch, const draw::Affine2& toPixels) {
    const draw::State& state = recorder.context.state();
    Scale scale{.hardEdges = state.blend == Blend::Replace,
                .movesVertices = state.shader && state.shader->program->hasVertex,
                .fontEdition = batch.fontEdition};
    if (!recorder.context.isFlat()) {
        // A 3D view cannot record with y down, so such a batch is drawn as if a unit were four pixels.
        scale.pose = batch.yDown ? Scale::Pose::Turned : Scale::Pose::In3D;
        scale.pixels = batch.yDown ? Vec2{4, 4} : Vec2{1, 1};
        return scale;
    }
    const Vec2 across = toPixels.across, down = batch.yDown ? toPixels.up : -toPixels.up;
    const double longest = std::max(math::length(across), math::length(down));
    scale.pixels = {across.x, down.y};
    if (across.x > 0 && down.y > 0 && std::fabs(across.y) + std::fabs(down.x) < 1e-7 * longest) {
        const auto isSame = [&](const Scale& other) { return other.suits(scale, retained::Fit::Text); };
        if (std::ranges::any_of(batch.scales, isSame)) return scale;
        if (batch.scales.size() < mostExactScales) return batch.scales.emplace_back(scale);
    }
    scale.pose = Scale::Pose::Turned;
    scale.pixels = {longest, longest};
    return scale;
}

// From the batch's coordinates to those of a Recording, with `start` near its origin.
draw::Affine2 basisOf(const Scale& scale, Vec2 start) {
    // Any angle will do that a game's own is unlikely to undo.
    const Vec2 heading = scale.pose == Scale::Pose::Turned ? math::fromAngle(1) : Vec2{1, 0};
    draw::Affine2 basis{heading * scale.pixels.x, math::perpendicular(heading) * scale.pixels.y, {}};
    basis.offset = -retained::nearestPixel(basis.apply(start.x, start.y));
    return basis;
}

retained::Redrawing redrawn(Draw& draw, std::span<const retained::Call> calls, const Scale& scale, bool yDown,
                            Vec2 start) {
    Recording& recording = draw.impl().startRecording(yDown);
    const std::unique_ptr<Draw::Impl, void (*)(Draw::Impl*)> ending(&draw.impl(),
                                                                    [](Draw::Impl* impl) { impl->dropRecording(); });
    draw::Context& context = recording.recorder.context;
    if (scale.pose == Scale::Pose::In3D) recording.recorder.scene.setCamera({});
    const draw::Affine2 basis = basisOf(scale, start);
    retained::Redrawing redrawing{.scale = scale, .toBatch = basis.inverse()};
    for (const retained::Call& call : calls) {
        draw.setColor(draw::unpackColor(call.color));
        context.setBlend(scale.hardEdges ? Blend::Replace : call.blend);
        context.setShader(call.shader || !scale.movesVertices ? call.shader
                                                              : draw.impl().recorder.context.state().shader);
        call.texture ? context.setTexture(call.texture) : context.clearTexture();
        if (call.textureRect) context.setTextureRect(*call.textureRect);
        recording.recorder.flat.setTransform("draw:batch", basis.times(call.transform));
        redrawing.calls.push_back(recording.run(draw, call.run, redrawing.toBatch));
    }
    redrawing.records = recording.takeRecords();
    redrawing.fit = retained::fitOf(redrawing.records->quads);
    return redrawing;
}

}  // namespace

void fitToPixels(Draw& draw, BatchState& batch, retained::Drawing& drawing) {
    const draw::Recorder& recorder = draw.impl().recorder;
    const bool isFlat = recorder.context.isFlat();
    const Scale scale = drawing.scale = scaleOf(recorder, batch, drawing.toPixels);
    if (!(std::min(scale.pixels.x, scale.pixels.y) > 1e-12)) return;
    // If the view changes later in the frame, what that brings into sight is drawn as it was made last.
    constexpr double margin = 4;
    const Rect picture = recorder.context.drawnLayout().picture;
    const retained::FlatSight sight(
        {picture.x - margin, picture.y - margin, picture.width + 2 * margin, picture.height + 2 * margin},
        drawing.toPixels, {});

    const auto fit = [&](retained::Part& part, const retained::Span& span) {
        const std::size_t index = span.item / retained::CallGroup::size, first = index * retained::CallGroup::size;
        retained::CallGroup& group = part.groups[index];
        if (part.scale.suits(scale, group.fit)) return;
        retained::Redrawing* found = group.find(scale);
        if (!found) {
            std::erase_if(group.redrawings, [&](const auto& old) { return old.usedIn + 1 < batch.framesDrawn; });
            const auto calls = std::span(part.calls).subspan(first);
            found = &group.redrawings.emplace_back(
                redrawn(draw, calls.first(std::min<std::size_t>(calls.size(), retained::CallGroup::size)), scale,
                        batch.yDown, group.start));
            batch.unsent.push_back(found->records);
        }
        found->usedIn = batch.framesDrawn;
    };
    const auto test = [&](const retained::Box& box) { return isFlat ? sight(box) : retained::Overlap::All; };
    for (const retained::Contents::Stage& stage : drawing.contents->stages())
        if (stage.setting.isQuads)
            drawing.contents->find(stage, test, [&](retained::Part& part, draw::uint first, draw::uint end) {
                for (const retained::Span& span : std::span(part.spans).subspan(first, end - first))
                    if (span.item >= 0) fit(part, span);
            });
}

}  // namespace corsac::api
