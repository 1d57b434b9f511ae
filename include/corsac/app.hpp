#pragma once

#include <optional>
#include <string>
#include <vector>

namespace corsac {

class Assets;
class Draw;
class Input;
class Loop;

struct RunOptions {
    std::string title;                 ///< the game's name unless given
    std::optional<int> width, height;  ///< 1200 by 720 in a window, and 800 by 600 headless
    bool vsync = true;
    bool fullscreen = false;
    bool resizable = true;
    int msaa = 1;                 ///< samples per pixel; the device's nearest lower count is used
    bool headless = false;        ///< no window and no sound device, and every `dt` is 1/60
    std::optional<int> frames;    ///< stop after this many
    double fixedStep = 1.0 / 60;  ///< the `dt` of fixedUpdate, from 0.001 to 1 s
    bool errorScreen = true;      ///< under runMain, an exception is shown in the window before it passes on
};

/// A game. Each frame is input, any number of fixedUpdate, update, and draw.
class App {
public:
    virtual ~App() = default;

    /// Called once. `assets` lasts until `run` returns.
    virtual void start(Assets& /*assets*/) {}
    /// Override this one instead to bind actions or set up the window as well.
    virtual void start(Assets& assets, Input& /*input*/) { start(assets); }
    /// Called once for each RunOptions::fixedStep of game time.
    virtual void fixedUpdate(double /*dt*/, Input& /*input*/) {}
    /// `dt` is the seconds since the last update, and at most 0.1.
    virtual void update(double /*dt*/, Input& /*input*/) {}
    virtual void draw(Draw& /*draw*/) {}
    /// Under --watch, called before the next frame when `files` have been saved, and the assets made of them reloaded.
    virtual void reloaded(Assets& /*assets*/, Input& /*input*/, const std::vector<std::string>& /*files*/) {}

    /// Ends the run once this frame is drawn.
    void quit();
    /// How far game time is past the last fixed step, from 0 to 1 of a step.
    double interpolation() const;

private:
    friend class AppRun;

    Loop* loop_ = nullptr;
};

/// Runs `app` until it quits, its window is closed, or the process is interrupted. An exception ends the run and
/// passes on.
void run(App& app, const RunOptions& options = {});

/// Under --watch, has App::reloaded told of saves of a file that the game reads by itself.
void watch(const std::string& path);

/// Seconds since some fixed moment. It is real time, headless too, and never goes back. A replay gives the
/// recording's, and a test::Game its own.
double now();

}  // namespace corsac
