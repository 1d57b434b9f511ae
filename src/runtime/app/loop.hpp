#pragma once

#include "app/errors/screen.hpp"
#include "app/frame_clock.hpp"
#include "app/frame_writer.hpp"
#include "app/profiler/overlay.hpp"
#include "app/run_stats.hpp"
#include "os/interrupt.hpp"
#include "replay/session.hpp"

#include <corsac/app.hpp>

#include <cstdint>
#include <optional>

namespace corsac {

// Checks a game's options, lays settings() over them, and fills in the size.
RunOptions settled(RunOptions options);

// All of a run but the game's callbacks. It is driven from outside, so that the engine never calls into Lua:
//
//     start
//     while (loop.beginFrame()) {
//         while (loop.beginFixedStep()) fixedUpdate
//         update
//         loop.beginDraw();
//         draw
//         loop.endFrame();
//     }
//     loop.finish();
class Loop {
public:
    static constexpr double headlessDt = 1.0 / 60;

    // `draw` and `input` outlive the loop, and `options` are settled.
    Loop(Draw& draw, Input& input, const RunOptions& options);
    // For a game that opens its window when it likes, or never. It ends its frames undrawn until it calls `attach`.
    Loop(Input& input, const RunOptions& options);
    ~Loop();
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;

    // The input hears the Draw's window from now on. Such a game may quit without drawing another frame, so every frame
    // is captured if a screenshot is owed.
    void attach(Draw& draw);

    // Takes in events and time. False once the run is over.
    bool beginFrame();
    // Ends the step before, if there was one. False when this frame has had all of its steps.
    bool beginFixedStep();
    void beginDraw();
    // The same without beginning the Draw's frame, for a game that draws at any time.
    void endUpdate();
    void endFrame();
    // In place of endFrame, for a test that has dropped what the frame drew.
    void endFrameUndrawn();
    // Writes the screenshot and the statistics, if they were asked for.
    void finish();

    // Whether the run has no more frames to play, short of a replay's running out.
    bool isOver() const;
    void quit() { quitting_ = true; }
    const FrameClock& clock() const { return clock_; }

private:
    bool shouldEnd() const;
    void useDraw(Draw& draw);

    Draw* draw_ = nullptr;
    Input& input_;
    const bool headless_;
    const std::optional<int> maxFrames_;
    os::Interrupts interrupts_;
    replay::Run taped_;
    FrameClock clock_;
    std::optional<FrameWriter> frameWriter_;
    std::optional<profiler::Overlay> overlay_;
    std::optional<errors::Banner> banner_;
    std::optional<RunStats> stats_;
    std::int64_t frames_ = 0;
    double frameStart_ = 0, lastUpdate_ = 0;
    bool quitting_ = false, ended_ = false;
};

}  // namespace corsac
