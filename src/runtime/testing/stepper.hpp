#pragma once

#include "base/rehearsal.hpp"
#include "input/state.hpp"
#include "testing/keyboard.hpp"

#include <corsac/pixels.hpp>

namespace corsac {
class Draw;
class Loop;
}  // namespace corsac

namespace corsac::test {

// All of a game under test but the calling of it, which C++ and Lua each do for themselves.
class Stepper {
public:
    // Comes before any of the game's code.
    explicit Stepper(std::int64_t seed);
    // What a test had the desktop be like ends with its game.
    ~Stepper();
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    void tap(Input& input, std::string_view control, int frames);
    // These go round each frame, or each attempt at one if the game has `ended`.
    void beforeFrame(const char* call, bool ended);
    void afterFrame(Input& input);
    int frames() const { return frames_; }

private:
    struct Tap {
        input::Control control;
        int framesLeft;
    };

    void setDown(Input& input, const input::Control& control, bool down);

    Rehearsal rehearsal_;
    Keyboard keyboard_;
    std::vector<Tap> taps_;
    int frames_ = 0;
};

// In place of Loop::endFrame, for a frame whose picture the test does not want. Only what the game could read
// later is rendered: its canvases, and a frame that it captures.
void endSkippedFrame(Loop& loop, Draw& draw);

void checkFrames(const char* call, const char* name, int frames, int least);
[[noreturn]] void failToWait(const char* call, int limit);
const Pixels& lastPicture(const char* call, const Draw& draw);
std::array<int, 4> pixelOf(const Draw& draw, int x, int y);

}  // namespace corsac::test
