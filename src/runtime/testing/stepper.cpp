#include "testing/stepper.hpp"

#include "api/draw_control.hpp"
#include "app/loop.hpp"
#include "base/fail.hpp"
#include "storage/file.hpp"

#include <corsac/audio.hpp>
#include <corsac/storage.hpp>
#include <corsac/system.hpp>

#include <algorithm>

namespace corsac::test {

Stepper::Stepper(std::int64_t seed) : rehearsal_(seed) {
    audio::reset();
    audio::setHeadless(true);
    if (!storage::isTemporary()) storage::useTemporaryFolder();
}

Stepper::~Stepper() { system::simulate(); }

void Stepper::setDown(Input& input, const input::Control& control, bool down) {
    const auto button = static_cast<MouseButton>(control.number);
    if (control.kind == input::Kind::Mouse)
        down ? input.registerMousePressed(button) : input.registerMouseReleased(button);
    else if (control.kind == input::Kind::Gamepad)
        down ? input.registerGamepadPressed(control.name) : input.registerGamepadReleased(control.name);
    else
        down ? keyboard_.press(input, control.name) : input.registerReleased(control.name);
}

void Stepper::tap(Input& input, std::string_view control, int frames) {
    checkFrames("game:tap", "frames", frames, 1);
    Tap tap{input::parseControl("game:tap", control), frames};
    // Nothing can be pressed twice without being released.
    if (std::erase_if(taps_, [&](const Tap& other) { return input::contains({other.control}, tap.control.view()); }) >
        0)
        setDown(input, tap.control, false);
    setDown(input, tap.control, true);
    taps_.push_back(std::move(tap));
}

void Stepper::beforeFrame(const char* call, bool ended) {
    if (ended) fail("{}: the game has ended, after {} frames; play fewer, or ask `ended` first", call, frames_);
    rehearsal_.resume();
    rehearsal_.pass(Loop::headlessDt);
}

void Stepper::afterFrame(Input& input) {
    ++frames_;
    for (Tap& tap : taps_)
        if (--tap.framesLeft == 0) setDown(input, tap.control, false);
    std::erase_if(taps_, [](const Tap& tap) { return tap.framesLeft == 0; });
    keyboard_.passFrame(input);
}

void endSkippedFrame(Loop& loop, Draw& draw) {
    const api::DrawControl control(draw);
    if (control.isCaptureWanted()) return loop.endFrame();
    control.endFrameUnrendered();
    loop.endFrameUndrawn();
}

void checkFrames(const char* call, const char* name, int frames, int least) {
    if (frames < least) fail("{}: {} is {}; pass {} or more", call, name, frames, least);
}

void failToWait(const char* call, int limit) {
    fail("{}: the condition still does not hold after {} frames; if it needs longer, pass a higher limit", call, limit);
}

const Pixels& lastPicture(const char* call, const Draw& draw) {
    const std::optional<Pixels>& picture = api::DrawControl(draw).lastFrame();
    if (!picture) fail("{}: no frame has been drawn; step the game, or end a frame, first", call);
    return *picture;
}

std::array<int, 4> pixelOf(const Draw& draw, int x, int y) {
    const Pixels& picture = lastPicture("game:pixel", draw);
    if (x < 0 || y < 0 || x >= picture.width || y >= picture.height)
        fail("game:pixel: {}, {} is outside the picture; pass 0 to {} and 0 to {}", x, y, picture.width - 1,
             picture.height - 1);
    const std::uint8_t* rgba = &picture.rgba[4 * (std::size_t(y) * picture.width + x)];
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
}

}  // namespace corsac::test
