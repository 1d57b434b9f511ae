#include "render/profiler.hpp"

#include <algorithm>

namespace corsac::render {

namespace {

constexpr std::array<std::string_view, std::size_t(Stage::Count)> stageNames{
    "uploads", "canvases", "shadows", "sky", "scene", "effects", "resolve", "distortion", "bloom", "post", "overlay"};
constexpr std::array<std::string_view, 11> breakNames{"texture", "shader",         "uniform",      "blend",
                                                      "clip",    "mask",           "2D and 3D",    "material",
                                                      "view",    "texture update", "undone change"};
// More than one section can make: every stage, and a resolve after each of its passes.
constexpr std::uint32_t stampsPerSection = 32;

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
        if (slot.serial && device_->finished(slot.serial)) read(slot);
    }
    return newest_;
}

void Profiler::begin(VkCommandBuffer commands, const draw::Frame& frame, double spentMs) {
    if (enabled_) newest();
    ++frames_;
    open_ = enabled_;
    if (!open_) return;
    Slot& slot = current();
    const auto needed = static_cast<std::uint32_t>(stampsPerSection * (frame.sections.size() + 1));
    if (slot.capacity < needed && device_->limits().timestampComputeAndGraphics) {
        slot.timestamps = {device_, vkCreateQueryPool, vkDestroyQueryPool,
                           VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                                 .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                                 .queryCount = 2 * needed}};
        slot.capacity = 2 * needed;
    }
    if (slot.timestamps) vkCmdResetQueryPool(commands, slot.timestamps, 0, needed);
    slot.stages.clear();
    slot.passes = {};
    slot.breaks = {};
    slot.frame = frames_;

    commands_ = commands, frame_ = &frame;
    lastSection_ = nullptr, lastBatch_ = nullptr;
    stage_ = Stage::Uploads;
    enteredMs_ = clock_.ms() - spentMs;
    callsBefore_ = 0;
    stamp();
}

void Profiler::discount(double ms) { enteredMs_ += ms; }

// At the bottom of the pipe, where a stage's work has ended even if the next one's overlaps it.
void Profiler::stamp() {
    Slot& slot = current();
    if (slot.timestamps)
        vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, slot.timestamps, slot.stages.size());
}

void Profiler::leaveStage(int drawCalls) {
    PassProfile& pass = current().passes[std::size_t(stage_)];
    const double now = clock_.ms();
    pass.name = stageNames[std::size_t(stage_)];
    pass.cpuMs += now - std::exchange(enteredMs_, now);
    pass.drawCalls += drawCalls - std::exchange(callsBefore_, drawCalls);
    current().stages.push_back(stage_);
    stamp();
}

Stage Profiler::change(Stage stage, int drawCalls) {
    leaveStage(drawCalls);
    return std::exchange(stage_, stage);
}

void Profiler::end(int drawCalls) {
    if (std::exchange(open_, false)) leaveStage(drawCalls);
}

void Profiler::submitted(gpu::Serial serial) {
    if (enabled_) current().serial = serial;
}

Profiler::Break Profiler::breakBefore(const draw::Section& section, const draw::Batch& batch) const {
    const draw::Batch& last = *lastBatch_;
    if (section.view != lastSection_->view || section.overlay != lastSection_->overlay) return View;
    if (&section != lastSection_) {
        const auto isElsewhere = [&](const draw::Section& other) { return other.view != section.view; };
        return std::any_of(lastSection_, &section, isElsewhere) ? View : Update;
    }
    const draw::Shading *was = frame_->shadingOf(last), *is = frame_->shadingOf(batch);
    if (batch.state.masking != last.state.masking) return Mask;
    if (batch.state.clip != last.state.clip) return Clip;
    if (batch.state.blending != last.state.blending) return Blend;
    if (was != is) return was && is && was->program == is->program ? Uniform : Shader;
    if (batch.isQuads != last.isQuads) return Dimension;
    if (differ(batch.own, last.own)) return Texture;
    // What lies between drew nothing: the start of a new mask, or shapes that are out of sight.
    const draw::Batch& between = *(&last + 1);
    if (between.state.masking == draw::Masking::Restart) return Mask;
    return between.isQuads != last.isQuads ? Dimension : Undone;
}

void Profiler::findBreaks(const draw::Section& section, const draw::Batch& batch, std::span<const DrawList::Run> runs) {
    std::array<int, BreakCount>& breaks = current().breaks;
    if (lastBatch_) ++breaks[breakBefore(section, batch)];
    lastSection_ = &section, lastBatch_ = &batch;
    for (std::size_t i = 1; !batch.isQuads && i < runs.size(); ++i) {
        const DrawList::Run &last = runs[i - 1], &run = runs[i];
        ++breaks[differ(run.own, last.own) || differ(run.ownEmissive, last.ownEmissive) ? Texture : Material];
    }
}

void Profiler::drewEffects(int calls) {
    if (open_ && calls > 1) current().breaks[Texture] += calls - 1;
}

void Profiler::read(Slot& slot) {
    slot.serial = 0;
    std::vector<std::uint64_t> ticks(slot.stages.size() + 1);
    if (slot.timestamps &&
        vkGetQueryPoolResults(device_->handle(), slot.timestamps, 0, ticks.size(), ticks.size() * sizeof ticks[0],
                              ticks.data(), sizeof ticks[0], VK_QUERY_RESULT_64_BIT) == VK_SUCCESS) {
        for (std::size_t i = 0; i < slot.stages.size(); ++i) {
            ticks[i + 1] = std::max(ticks[i + 1], ticks[i]);
            slot.passes[std::size_t(slot.stages[i])].gpuMs +=
                static_cast<double>(ticks[i + 1] - ticks[i]) * device_->limits().timestampPeriod * 1e-6;
        }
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
