#include "app/loop.hpp"

#include "api/draw_control.hpp"
#include "app/screenshot.hpp"
#include "audio/frame.hpp"
#include "base/fail.hpp"
#include "base/pace.hpp"
#include "base/rehearsal.hpp"
#include "base/settings.hpp"
#include "base/stopwatch.hpp"
#include "base/tape.hpp"
#include "desktop/desktop.hpp"
#include "desktop/dialog.hpp"
#include "input/state.hpp"
#include "net/endpoint.hpp"
#include "threads/workers.hpp"

#include <chrono>
#include <corsac/draw.hpp>
#include <corsac/error.hpp>
#include <thread>

namespace corsac {

namespace {

// Nothing paces a window that shows nothing. This is below the cap on dt, so game time keeps its speed.
constexpr double minimizedFrameSeconds = 0.05;

double realSeconds() {
    static const Stopwatch origin;
    return origin.ms() / 1000;
}

}  // namespace

double now() {
    if (Rehearsal* rehearsal = Rehearsal::current()) return rehearsal->now();
    if (!tape::isReplay() || !tape::deck()) return tape::pass("now", realSeconds);
    // Where a replay runs out of values the clock goes on from the last, and not from this process's start.
    static double ahead = 0;
    const double seconds = tape::pass("now", [] { return realSeconds() + ahead; });
    ahead = seconds - realSeconds();
    return seconds;
}

RunOptions settled(RunOptions options) {
    const auto checkSide = [](const char* name, std::optional<int> length) {
        if (length && (*length < 1 || *length > Window::maxSize))
            fail("run: {} is {}; pass a number from 1 to {}", name, *length, Window::maxSize);
    };
    checkSide("width", options.width);
    checkSide("height", options.height);
    if (options.msaa < 0) fail("run: msaa is {}; pass the samples per pixel, such as 4, or 1 for none", options.msaa);
    if (options.frames && *options.frames < 0) fail("run: frames is {}; pass 0 or more", *options.frames);
    if (!(options.fixedStep >= 0.001 && options.fixedStep <= 1))
        fail("run: fixedStep is {}; pass seconds from 0.001 to 1, such as 1/60", options.fixedStep);

    const Settings& asked = settings();
    options.headless |= asked.headless;
    if (options.headless) platform::setWindowAwaited(false);
    if (asked.frames || tape::isReplay()) options.frames = asked.frames;
    if (asked.size) options.fullscreen = false;
    const Size usual = options.headless ? Size{800, 600} : Size{1200, 720};
    options.width = asked.size ? asked.size->width : options.width.value_or(usual.width);
    options.height = asked.size ? asked.size->height : options.height.value_or(usual.height);
    options.msaa = std::max(options.msaa, 1);
    return options;
}

Loop::Loop(Input& input, const RunOptions& options)
    : input_(input), headless_(options.headless), maxFrames_(options.frames), clock_(options.fixedStep) {
    audio::update(0, headless_);
}

Loop::Loop(Draw& draw, Input& input, const RunOptions& options) : Loop(input, options) {
    input.impl().hasFixedSteps = true;
    useDraw(draw);
}

void Loop::useDraw(Draw& draw) {
    draw_ = &draw;
    overlay_.emplace(draw);
    banner_.emplace(draw);
    if (!settings().statsPath.empty()) stats_.emplace(draw);
    input_.impl().windowToView = [&draw](Vec2 position) { return draw.windowToView(position.x, position.y); };
    if (!replay::request().framesFolder.empty()) frameWriter_.emplace(replay::request().framesFolder);
    api::DrawControl(draw).setCapturesEveryFrame(frameWriter_.has_value());
    if (tape::mode() == tape::Mode::ReplayInWindow && settings().headless) api::DrawControl(draw).showInViewer();
}

void Loop::attach(Draw& draw) {
    useDraw(draw);
    if (const Window* window = draw.window()) input_.impl().window = *window;
    if (!settings().screenshotPath.empty()) api::DrawControl(draw).setCapturesEveryFrame(true);
}

Loop::~Loop() {
    Input::Impl& input = input_.impl();
    input.endFixedStep();
    input.hasFixedSteps = false;
    pace::frame() = {};
    input.windowToView = nullptr;
    input.dt.reset();
    if (draw_) api::DrawControl(*draw_).closeViewer();
}

bool Loop::shouldEnd() const {
    const Window* window = input_.window();
    return quitting_ || (maxFrames_ && frames_ >= *maxFrames_) || os::Interrupts::received() ||
           (window && window->closeRequested());
}

// A screenshot is asked for before its frame ends, so a run that owes one ends only in endFrame.
bool Loop::isOver() const { return ended_ || (shouldEnd() && settings().screenshotPath.empty()); }

bool Loop::beginFrame() {
    if (isOver() || !taped_.beginFrame()) return false;
    frameStart_ = realSeconds();
    if (overlay_) overlay_->beginFrame();
    pace::frame().physicsMs = 0;
    if (frames_ == 0) lastUpdate_ = frameStart_;
    if (input_.impl().journal) input_.impl().journal->beginFrame();
    input_.poll();
    const double time = realSeconds();
    clock_.advance(taped_.passTime(headless_ ? headlessDt : time - lastUpdate_));
    lastUpdate_ = time;
    threads::raiseFailure();
    input_.impl().dt = clock_.dt();
    return true;
}

bool Loop::beginFixedStep() {
    input_.impl().endFixedStep();
    pace::Frame& frame = pace::frame();
    frame.inFixedUpdate = clock_.takeStep();
    frame.interpolation = clock_.interpolation();
    if (!frame.inFixedUpdate) return false;
    input_.impl().beginFixedStep();
    return true;
}

void Loop::endUpdate() {
    net::Endpoint::flushAll();
    overlay_->endUpdate(input_);
    input_.clearFrame();
    overlay_->beginDraw();
}

void Loop::beginDraw() {
    endUpdate();
    draw_->beginFrame();
    overlay_->beginDraw();
}

void Loop::endFrame() {
    if (input_.impl().journal) input_.impl().journal->endFrame();
    ++frames_;
    ended_ = shouldEnd();
    if (ended_ && !settings().screenshotPath.empty()) draw_->captureFrame();
    overlay_->endDraw();
    banner_->draw();
    try {
        draw_->endFrame();
    } catch (const Error&) {
        // Vulkan may be the first to hear that the player has logged out, which ends a run as closing its window does.
        if (!input_.window() || !platform::hasDesktopGone()) throw;
        ended_ = true;
    }
    audio::update(clock_.dt(), headless_);
    if (frameWriter_)
        if (const std::optional<Pixels>& frame = api::DrawControl(*draw_).lastFrame()) frameWriter_->add(*frame);

    const tape::Bypass bypass;
    const double overlayMs = overlay_->endFrame();
    const double seconds = realSeconds() - frameStart_;
    if (stats_) stats_->addFrame(*draw_, seconds * 1000 - overlayMs);
    if (const Window* window = input_.window(); window && window->minimized() && !ended_ && !tape::isReplay())
        std::this_thread::sleep_for(std::chrono::duration<double>(minimizedFrameSeconds - seconds));
}

void Loop::endFrameUndrawn() {
    net::Endpoint::flushAll();
    if (input_.impl().journal) input_.impl().journal->endFrame();
    input_.clearFrame();
    if (draw_) api::DrawControl(*draw_).advanceLoads();
    ++frames_;
    ended_ = shouldEnd();
    audio::update(clock_.dt(), headless_);
}

void Loop::finish() {
    const tape::Bypass bypass;
    if (frameWriter_) frameWriter_->finish();
    if (stats_) writeOutput("--stats", settings().statsPath, stats_->finish(*draw_));
    if (settings().screenshotPath.empty()) return;
    if (!draw_) fail("--screenshot: the game opened no window; leave the option out");
    const std::optional<Pixels>& pixels = api::DrawControl(*draw_).lastFrame();
    if (!pixels) fail("--screenshot: the window showed nothing in the last frame; leave it open, or pass --headless");
    writeScreenshot(settings().screenshotPath, *pixels);
}

}  // namespace corsac
