#include "app/errors/screen.hpp"

#include "api/draw_control.hpp"
#include "app/errors/notice.hpp"
#include "app/errors/painter.hpp"
#include "app/reload.hpp"
#include "base/settings.hpp"
#include "base/tape.hpp"
#include "desktop/cursor.hpp"
#include "input/state.hpp"
#include "os/interrupt.hpp"
#include "recorder/recorder.hpp"

#include <corsac/audio.hpp>

#include <cstdio>
#include <thread>

namespace corsac::errors {

namespace {

constexpr std::chrono::milliseconds frameTime{16};
// The page does not move, and on a software device each picture costs much of a core.
constexpr int framesPerPicture = 6;

bool mainIsOurs = false;

}  // namespace

Banner::Banner(const Draw& under) : under_(under) {}
Banner::~Banner() = default;

void Banner::draw() {
    const auto& problems = reload::problems();
    if (problems.empty()) return;
    const tape::Bypass bypass;
    if (!painter_) painter_ = std::make_unique<Painter>(under_);
    painter_->banner(problems.begin()->first, problems.begin()->second, problems.size() - 1);
}

void setMainOurs() { mainIsOurs = true; }
bool isMainOurs() { return mainIsOurs; }

bool isAttended(const std::optional<int>& frames) { return !settings().headless && (!frames || settings().watch); }

Screen::Screen(Draw& draw, Input& input, std::string report, const Options& options)
    : draw_(draw), input_(input), window_(*draw.window()), failure_(std::move(report)), options_(options),
      banner_(draw), grab_(window_.cursorGrab()), cursorVisible_(platform::isCursorVisible()),
      volume_(audio::volume()) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", failure_.text().c_str());
    log_ = logForPlayer(failure_.text());
    painter_ = std::make_unique<Painter>(draw);
    window_.setCursorGrab(CursorGrab::None);
    window_.setCursorVisible(true);
    audio::setVolume(0);
    input.impl().endFixedStep();
    api::DrawControl(draw).dropRecording();
    // The rest of an abandoned frame would have undone these. The next frame resets its views, clip and mask.
    if (draw.recorder().context.isOpen()) {
        draw.resetModel();
        draw.clearShader();
        draw.clearTexture();
        draw.setBlend(Blend::Alpha);
        draw.clearColorMask();
    }
}

Screen::~Screen() {
    audio::setVolume(volume_);
    try {
        window_.setCursorVisible(cursorVisible_);
        if (!window_.closeRequested()) window_.setCursorGrab(grab_);
    } catch (const std::exception&) {  // the game released its window
    }
}

// Under the page goes an empty frame, without the game's camera and post-processing, which may be what failed.
void Screen::paint() {
    std::string footer = settings().watch ? "Save a fix to go on."
                                          : "The same text is in " + (log_.empty() ? "the terminal" : log_) + ".";
    if (options_.canRestart && !tape::isReplay()) footer += "      R restarts the game.";
    painter_->page(failure_, footer + "      Escape quits.");
    banner_.draw();
    draw_.beginFrame();
    draw::Context& context = draw_.recorder().context;
    draw::ViewSetup setup;
    const auto swapSetup = [&](draw::View& view) { std::swap(view.setup, setup); };
    context.changeView(swapSetup);
    draw_.endFrame();
    context.changeView(swapSetup);
}

Screen::Outcome Screen::showFrame() {
    // The game is not to see what is pressed here, nor this what was pressed in the game.
    const auto forgetEvents = [this] {
        input_.clearFrame();
        input_.impl().sinceStep.clear();
    };
    forgetEvents();
    bool closes = false, restarts = false;
    if (const api::DrawControl shown(draw_); shown.isShownInViewer()) {
        // In a replay the game's window is a stand-in, which closes when it is polled with no recording behind it.
        closes = shown.isViewerDismissed();
    } else {
        input_.poll();
        closes = input_.wasPressed("escape") || window_.closeRequested();
        restarts = options_.canRestart && input_.wasPressed("r");
        forgetEvents();
    }
    if (closes || os::Interrupts::received() || frames_ == options_.frames) return Outcome::Closed;
    if (restarts) return Outcome::Restart;
    if (frames_++ % framesPerPicture == 0) paint();
    std::this_thread::sleep_for(frameTime);
    return Outcome::Open;
}

}  // namespace corsac::errors
