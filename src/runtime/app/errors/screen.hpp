#pragma once

#include "app/errors/failure.hpp"
#include "base/tape.hpp"

#include <corsac/app.hpp>
#include <corsac/window.hpp>

#include <memory>

namespace corsac::errors {

class Painter;

// Shows the saves that were not reloaded over the game's frames.
class Banner {
public:
    explicit Banner(const Draw& under);
    ~Banner();
    Banner(const Banner&) = delete;
    Banner& operator=(const Banner&) = delete;

    // Call it before the frame ends.
    void draw();

private:
    const Draw& under_;
    std::unique_ptr<Painter> painter_;  // made when it is first needed
};

// runMain calls the first. A C++ program with a `main` of its own deals with its exceptions itself.
void setMainOurs();
bool isMainOurs();

// Whether anybody is there to read an error screen. `frames` is the run's limit.
bool isAttended(const std::optional<int>& frames);

// Holds up a game in a window, in whatever state an error left it, and shows the error there and on stderr. The game
// can go on once it is destroyed.
class Screen {
public:
    enum class Outcome : std::uint8_t { Open, Closed, Restart };

    struct Options {
        std::optional<int> frames;  // it closes itself after this many
        bool canRestart = false;
    };

    Screen(Draw& draw, Input& input, std::string report, const Options& options);
    ~Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    // Takes in events, draws, and waits a moment.
    Outcome showFrame();

private:
    void paint();

    const tape::Bypass bypass_;
    Draw& draw_;
    Input& input_;
    Window& window_;
    const Failure failure_;
    std::string log_;  // its path, if one was written
    const Options options_;
    std::unique_ptr<Painter> painter_;
    Banner banner_;
    const CursorGrab grab_;
    const bool cursorVisible_;
    const double volume_;
    int frames_ = 0;
};

}  // namespace corsac::errors
