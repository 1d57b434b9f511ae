#include "passes/profiler.hpp"

#include <algorithm>

namespace corsac::render {

namespace {

constexpr std::array<std::string_view, std::size_t(Stage::Count)> stageNames{
    "uploads", "canvases", "shadows",    "occlusion", "sky",  "scene",  "lighting",
    "effects", "resolve",  "distortion", "bloom",     "post", "overlay"};
constexpr std::array<std::string_view, 12> breakNames{"texture", "shader",         "uniform",       "blend",
                                                      "clip",    "mask",           "2D and 3D",     "material",
                                                      "view",    "texture update", "undone change", "retained batch"};

bool differ(const draw::Storage* a, const draw::Storage* b) { return a && b && a != b; }

}  // namespace

void Profiler::setEnabled(bool enabled) {
    enabled_ = enabled;
    if (enabled) return;
    slots_ = {};
    newest_ = {};
}

const FrameProfile& Profiler::newest() {
    for (std::size_t age = 1; age <= slots_.size(); ++age) {
        Slot& slot = slots_[(frames_ + age) % slots_.size()];
        if (slot.timings && slot.timings->ready) read(slot);
    }
    return newest_;
}

void Profiler::begin(gfx::Commands& commands, const draw::Frame& frame, double spentMs) {
    if (enabled_) newest();
    ++frames_;
    open_ = enabled_;
    if (!open_) return;
    Slot& slot = current();
    slot.stamps.assign(1, commands.timestamp());
    slot.timings = commands.timings();
    slot.stages.clear();
    slot.passes = {};
    slot.breaks = {};
    slot.frame = frames_;

    commands_ = &commands, frame_ = &frame;
    lastSection_ = nullptr, lastBatch_ = nullptr;
    stage_ = Stage::Uploads;
    enteredMs_ = clock_.ms() - spentMs;
    callsBefore_ = 0;
}

void Profiler::discount(double ms) { enteredMs_ += ms; }

void Profiler::leaveStage(int drawCalls) {
    PassProfile& pass = current().passes[std::size_t(stage_)];
    const double now = clock_.ms();
    pass.name = stageNames[std::size_t(stage_)];
    pass.cpuMs += now - std::exchange(enteredMs_, now);
    pass.drawCalls += drawCalls - std::exchange(callsBefore_, drawCalls);
    current().stages.push_back(stage_);
    current().stamps.push_back(commands_->timestamp());
}

Stage Profiler::change(Stage stage, int drawCalls) {
    leaveStage(drawCalls);
    return std::exchange(stage_, stage);
}

void Profiler::end(int drawCalls) {
    if (std::exchange(open_, false)) leaveStage(drawCalls);
}

Profiler::Break Profiler::breakBefore(const draw::Section& section, const draw::Batch& batch) const {
    const draw::Batch& last = *lastBatch_;
    if (section.view != lastSection_->view || section.overlay != lastSection_->overlay) return View;
    if (&section != lastSection_) {
        const auto isElsewhere = [&](const draw::Section& other) { return other.view != section.view; };
        return std::any_of(lastSection_, &section, isElsewhere) ? View : Update;
    }
    if (batch.retained >= 0 || last.retained >= 0) return Retained;
    const draw::Shading *was = frame_->shadingOf(last), *is = frame_->shadingOf(batch);
    if (batch.state.masking != last.state.masking || batch.state.maskRule != last.state.maskRule) return Mask;
    // Clips and the values of uniforms do not divide quads, so something else did.
    const bool mixes = batch.isQuads && last.isQuads && !batch.state.readsTarget();
    draw::BatchState state = batch.state;
    if (std::exchange(state.clip, last.state.clip) != last.state.clip && !mixes) return Clip;
    if (state != last.state) return Blend;
    if ((was ? was->material : nullptr) != (is ? is->material : nullptr)) return Material;
    if (was != is && !(mixes && was && is && was->canBatchWith(*is)))
        return was && is && was->program == is->program ? Uniform : Shader;
    if (batch.isQuads != last.isQuads) return Dimension;
    if (differ(batch.own, last.own) && &last + 1 == &batch) return Texture;
    // What lies between drew nothing: the start of a new mask, or shapes that are out of sight.
    const draw::Batch& between = *(&last + 1);
    if (between.state.masking == draw::Masking::Restart) return Mask;
    return between.isQuads != last.isQuads ? Dimension : Undone;
}

void Profiler::findBreaks(const draw::Section& section, const draw::Batch& batch, std::span<const DrawList::Run> runs,
                          int calls) {
    std::array<int, BreakCount>& breaks = current().breaks;
    if (lastBatch_) ++breaks[breakBefore(section, batch)];
    lastSection_ = &section, lastBatch_ = &batch;
    if (batch.retained >= 0) {
        breaks[Retained] += calls - 1;
        return;
    }
    if (batch.isQuads || batch.state.readsTarget()) {
        breaks[batch.state.readsTarget() ? Blend : Uniform] += calls - 1;
        return;
    }
    // The runs are those of its last part.
    if (batch.endSpan > batch.firstSpan) breaks[Uniform] += calls - int(std::max<std::size_t>(runs.size(), 1));
    for (std::size_t i = 1; i < runs.size(); ++i) {
        const DrawList::Run &last = runs[i - 1], &run = runs[i];
        ++breaks[differ(run.own, last.own) || differ(run.ownEmissive, last.ownEmissive) ||
                         (run.maps && last.maps && run.maps != last.maps)
                     ? Texture
                     : Material];
    }
}

void Profiler::drewEffects(int calls) {
    if (open_ && calls > 1) current().breaks[Texture] += calls - 1;
}

void Profiler::read(Slot& slot) {
    const std::shared_ptr<const gfx::Timings> timings = std::exchange(slot.timings, nullptr);
    for (std::size_t i = 0; i < slot.stages.size(); ++i) {
        PassProfile& pass = slot.passes[std::size_t(slot.stages[i])];
        pass.gpuMs += timings->gpuMs[slot.stamps[i + 1]] - timings->gpuMs[slot.stamps[i]];
        pass.cpuMs += timings->cpuMs[slot.stamps[i + 1]] - timings->cpuMs[slot.stamps[i]];
    }

    newest_.frame = slot.frame;
    newest_.passes.clear();
    for (const PassProfile& pass : slot.passes)
        if (!pass.name.empty()) newest_.passes.push_back(pass);
    newest_.breaks.clear();
    static_assert(breakNames.size() == BreakCount);
    for (std::size_t reason = 0; reason < BreakCount; ++reason)
        if (slot.breaks[reason]) newest_.breaks.push_back({breakNames[reason], slot.breaks[reason]});
    std::stable_sort(newest_.breaks.begin(), newest_.breaks.end(),
                     [](const BatchBreak& a, const BatchBreak& b) { return a.count > b.count; });
}

}  // namespace corsac::render
