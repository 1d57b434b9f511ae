#pragma once

#include "app/loop.hpp"

#include <corsac/assets.hpp>
#include <corsac/draw.hpp>
#include <corsac/input.hpp>

#include <functional>

namespace corsac {

// One run of a C++ game, a frame at a time. Making it starts the app.
class AppRun {
public:
    AppRun(App& app, const RunOptions& options);

    // False, having played none, once the run is over.
    // `endFrame`, if given, is called in place of the loop's.
    bool playFrame(const std::function<void()>& endFrame = {});
    // Plays the rest of the run, with live reload and the error screen.
    void play();

    Draw& draw() { return draw_; }
    Input& input() { return input_; }
    Loop& loop() { return loop_; }

private:
    // The app's textures may keep the window alive, but it must leave the screen.
    struct Stage {
        Stage(App& player, const RunOptions& plan);
        ~Stage();
        Stage(const Stage&) = delete;
        Stage& operator=(const Stage&) = delete;

        App& app;
        std::optional<Window> window;
    };

    // Calls `body`, and again each time that it throws and a save closes the error screen.
    void attempt(const std::function<void()>& body);

    const RunOptions plan_;
    Stage stage_;
    Draw draw_;
    Assets assets_;
    Input input_;
    Loop loop_;
    std::vector<std::string> saved_;  // while the error screen showed
};

}  // namespace corsac
