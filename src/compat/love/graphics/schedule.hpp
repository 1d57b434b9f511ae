#pragma once

#include "api/interludes.hpp"
#include "gfx/command_list.hpp"
#include "gfx/stream.hpp"
#include "love/graphics/playback.hpp"

#include <deque>

namespace corsac::love {

// One image of a canvas.
struct TargetSlice {
    TextureBase* canvas = nullptr;
    int layer = 0, level = 0;
};

// With no canvas, it is the screen.
struct Targets {
    std::vector<TargetSlice> colors;
    TargetSlice depthStencil;
    bool hasDepth = true, hasStencil = true;

    bool isScreen() const { return colors.empty() && !depthStencil.canvas; }
    const TargetSlice& first() const { return colors.empty() ? depthStencil : colors[0]; }
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (const TargetSlice& color : colors) visit(color);
        if (depthStencil.canvas) visit(depthStencil);
    }
};

// Puts operations and transfers in order, and hands them to the Draw's frame as interludes.
//
// What is drawn on the screen waits while canvases that it has not read are drawn into. Those passes then need no
// barrier between them, and the screen needs one pass.
//
// A *recording* is all that has not been encoded yet. It ends with the frame, or sooner if it is submitted early.
class Schedule {
public:
    // `interrupt` must finish the operation that was added last.
    Schedule(const Draw& draw, gfx::Program show, std::function<void()> interrupt);
    Schedule(const Schedule&) = delete;
    Schedule& operator=(const Schedule&) = delete;
    ~Schedule();

    // Goes on with another Draw of the same device.
    void moveTo(const Draw& draw);
    gfx::Device& device() const { return *host_.device(); }
    Playback& playback() { return playback_; }

    // Call it before `allocate`, `use` or `add`. It may end the recording.
    void open();
    gfx::Stamp recording() const { return recording_; }
    // Mapped memory that lasts as long as the recording.
    gfx::Slice allocate(std::uint64_t bytes);
    // For other memory that the recording holds.
    void charge(std::uint64_t bytes) { bytes_ += bytes; }
    // Says that the next operation reads a resource.
    void use(Usage& usage) const { usage = {recording_, targets_.isScreen() ? screenPass_ : usage.screenPass}; }
    bool isInUse(const Usage& usage) const { return usage.recording == recording_; }
    // The result lasts until the next is added.
    template <class Kind>
    Kind& add() {
        return std::get<Kind>(listForNext().emplace_back(std::in_place_type<Kind>));
    }

    const Targets& targets() const { return targets_; }
    void setTargets(Targets targets);
    // The size of the targets. For the screen's, it must be open.
    Point units() const;

    // For a change to a resource that is not in use.
    gfx::Uploads& uploads() const { return host_.uploads(); }
    // For any other. It follows all that has used the resource.
    void addTransfer(Usage& usage, Transfer transfer);
    // Submits the recording without waiting for its frame, and then `last` if there is one.
    void submit(const Transfer& last = {});

private:
    class Entry;

    std::vector<Operation>& listForNext();
    void beginCanvasPass();
    void endScreenPass();
    void close();
    draw::Interlude::Played play(Entry& entry, gfx::Commands& commands, gfx::Stream& stream,
                                 const draw::Interlude::Target& screen);
    void retireFirst();
    void endRecording();

    api::Interludes host_;
    std::function<void()> interrupt_;
    Playback playback_;
    gfx::Stream stream_;
    std::deque<std::shared_ptr<Entry>> waiting_;
    Piece* open_ = nullptr;  // the last of those, unless it has been closed
    Piece spare_;            // for the memory of its lists
    Targets targets_;
    gfx::Stamp recording_, screenPass_;
    std::size_t screenStart_ = 0;  // the first of the screen's operations that is in no step yet
    bool inCanvasPass_ = false;    // the last step is one on the current targets
    bool streamIsSpent_ = false;   // all its slices belong to recordings that have ended
    std::uint64_t bytes_ = 0;      // of the recording
};

}  // namespace corsac::love
