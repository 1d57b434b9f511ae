#include "app/loop.hpp"

#include "audio/frame.hpp"
#include "base/fail.hpp"
#include "base/settings.hpp"
#include "input/state.hpp"

#include <corsac/draw.hpp>
#include <corsac/png.hpp>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <fstream>
#include <thread>

namespace corsac {

namespace {

constexpr double headlessDt = 1.0 / 60;
// Nothing paces a window that shows nothing. This is below the cap on dt, so game time keeps its speed.
constexpr double minimizedFrameSeconds = 0.05;

void writeFile(const char* option, const std::string& path, const std::string& bytes) {
    std::ofstream file(path, std::ios::binary);
    file << bytes;
    file.close();
    if (!file) fail("{}: cannot write {}: {}; choose another place", option, path, std::strerror(errno));
}

}  // namespace

double now() {
    static const auto origin = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - origin).count();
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
    if (asked.frames) options.frames = asked.frames;
    if (asked.size) options.fullscreen = false;
    const Size usual = options.headless ? Size{800, 600} : Size{1200, 720};
    options.width = asked.size ? asked.size->width : options.width.value_or(usual.width);
    options.height = asked.size ? asked.size->height : options.height.value_or(usual.height);
    options.msaa = std::max(options.msaa, 1);
    return options;
}

Loop::Loop(Draw& draw, Input& input, const RunOptions& options)
    : draw_(draw), input_(input), headless_(options.headless), maxFrames_(options.frames), clock_(options.fixedStep) {
    audio::update(0, headless_);
    if (!settings().statsPath.empty()) stats_.emplace(draw);
    input.impl().windowToView = [&draw](Vec2 position) { return draw.windowToView(position.x, position.y); };
    input.impl().hasFixedSteps = true;
}

Loop::~Loop() {
    Input::Impl& input = input_.impl();
    input.endFixedStep();
    input.hasFixedSteps = false;
    input.windowToView = nullptr;
}

bool Loop::shouldEnd() const {
    const Window* window = input_.window();
    return quitting_ || (maxFrames_ && frames_ >= *maxFrames_) || platform::Interrupts::received() ||
           (window && window->closeRequested());
}

bool Loop::beginFrame() {
    // A screenshot is asked for before its frame ends, so a run that owes one ends only in endFrame.
    if (ended_ || (shouldEnd() && settings().screenshotPath.empty())) return false;
    frameStart_ = now();
    overlay_.beginFrame();
    if (frames_ == 0) lastUpdate_ = frameStart_;
    input_.poll();
    const double time = now();
    clock_.advance(headless_ ? headlessDt : time - lastUpdate_);
    lastUpdate_ = time;
    return true;
}

bool Loop::beginFixedStep() {
    input_.impl().endFixedStep();
    if (!clock_.takeStep()) return false;
    input_.impl().beginFixedStep();
    return true;
}

void Loop::beginDraw() {
    overlay_.endUpdate(input_);
    input_.clearFrame();
    draw_.beginFrame();
    overlay_.beginDraw();
}

void Loop::endFrame() {
    ++frames_;
    ended_ = shouldEnd();
    if (ended_ && !settings().screenshotPath.empty()) draw_.captureFrame();
    overlay_.endDraw();
    draw_.endFrame();
    audio::update(clock_.dt(), headless_);

    const double overlayMs = overlay_.endFrame();
    const double seconds = now() - frameStart_;
    if (stats_) stats_->addFrame(draw_, seconds * 1000 - overlayMs);
    if (const Window* window = input_.window(); window && window->minimized() && !ended_)
        std::this_thread::sleep_for(std::chrono::duration<double>(minimizedFrameSeconds - seconds));
}

void Loop::finish() {
    if (stats_) writeFile("--stats", settings().statsPath, stats_->finish(draw_));
    if (settings().screenshotPath.empty()) return;
    const std::optional<Pixels> pixels = draw_.capturePixels();
    if (!pixels) fail("--screenshot: the window showed nothing in the last frame; leave it open, or pass --headless");
    writeFile("--screenshot", settings().screenshotPath, png::encode(*pixels));
}

}  // namespace corsac
