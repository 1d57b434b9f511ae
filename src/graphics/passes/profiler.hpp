#pragma once

#include "base/stopwatch.hpp"
#include "frame/frame.hpp"
#include "gfx/queue.hpp"
#include "scene/draw_list.hpp"

#include <corsac/profiler.hpp>

namespace corsac::render {

// The passes of a FrameProfile.
enum class Stage : std::uint8_t {
    Uploads,
    Canvases,
    Shadows,
    Occlusion,
    Sky,
    Scene,
    Lighting,
    Effects,
    Resolve,
    Distortion,
    Bloom,
    Post,
    Overlay,
    Count
};

// Divides each frame's time among the stages, and finds why its draw calls are apart. It does nothing until enabled.
class Profiler {
public:
    void setEnabled(bool enabled);
    bool enabled() const { return enabled_; }
    // The newest frame whose timings the queue has read.
    const FrameProfile& newest();

    // Starts in Stage::Uploads, on which `spentMs` of the CPU's time have gone already.
    void begin(gfx::Commands& commands, const draw::Frame& frame, double spentMs);
    // Leaves out a wait for the display.
    void discount(double ms);
    // What follows belongs to `stage`. `drawCalls` is the frame's count so far. Gives the stage before.
    Stage enter(Stage stage, int drawCalls) { return open_ && stage != stage_ ? change(stage, drawCalls) : stage_; }
    void end(int drawCalls);

    // Call these for what made a draw call outside the shadows. `runs` are those of a batch of instances.
    void drewBatch(const draw::Section& section, const draw::Batch& batch, std::span<const DrawList::Run> runs,
                   int calls) {
        if (open_) findBreaks(section, batch, runs, calls);
    }
    void drewEffects(int calls);

private:
    enum Break : std::uint8_t {
        Texture,
        Shader,
        Uniform,
        Blend,
        Clip,
        Mask,
        Dimension,
        Material,
        View,
        Update,
        Undone,
        Retained,
        BreakCount
    };
    struct Slot {
        std::shared_ptr<const gfx::Timings> timings;  // null once they have been read
        std::vector<Stage> stages;                    // each lasts from its timestamp to the next
        std::vector<std::uint32_t> stamps;
        std::array<PassProfile, std::size_t(Stage::Count)> passes{};
        std::array<int, BreakCount> breaks{};
        std::int64_t frame = 0;
    };

    Stage change(Stage stage, int drawCalls);
    void leaveStage(int drawCalls);
    void findBreaks(const draw::Section& section, const draw::Batch& batch, std::span<const DrawList::Run> runs,
                    int calls);
    Break breakBefore(const draw::Section& section, const draw::Batch& batch) const;
    void read(Slot& slot);
    Slot& current() { return slots_[frames_ % slots_.size()]; }

    bool enabled_ = false, open_ = false;
    std::int64_t frames_ = 0;
    std::array<Slot, gfx::framesInFlight> slots_;
    FrameProfile newest_;

    gfx::Commands* commands_ = nullptr;
    const draw::Frame* frame_ = nullptr;
    Stage stage_ = Stage::Uploads;
    Stopwatch clock_;
    double enteredMs_ = 0;
    int callsBefore_ = 0;
    const draw::Section* lastSection_ = nullptr;
    const draw::Batch* lastBatch_ = nullptr;
};

}  // namespace corsac::render
