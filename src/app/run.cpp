#include "app/loop.hpp"
#include "base/fail.hpp"

#include <corsac/assets.hpp>
#include <corsac/draw.hpp>
#include <corsac/input.hpp>

#include <functional>

namespace corsac {

namespace {

struct AtExit {
    std::function<void()> body;
    ~AtExit() { body(); }
};

}  // namespace

void App::quit() {
    if (loop_) loop_->quit();
}

double App::interpolation() const { return loop_ ? loop_->clock().interpolation() : 0; }

void run(App& app, const RunOptions& options) {
    if (app.loop_) fail("run: this app is already running; quit it first");
    const RunOptions plan = settled(options);
    const DrawOptions target = {.width = plan.width.value(), .height = plan.height.value(), .msaa = plan.msaa};

    std::optional<Window> window;
    if (!plan.headless)
        window.emplace(
            WindowOptions{plan.title, target.width, target.height, plan.vsync, plan.fullscreen, plan.resizable});
    // The app's textures may keep the window alive, but it must leave the screen.
    const AtExit close{[&] {
        app.loop_ = nullptr;
        if (window) window->release();
    }};
    Draw draw = window ? Draw(*window, target) : Draw(target);
    Assets assets(draw);
    Input input = window ? Input(*window) : Input();
    Loop loop(draw, input, plan);
    app.loop_ = &loop;

    app.start(assets, input);
    while (loop.beginFrame()) {
        while (loop.beginFixedStep()) app.fixedUpdate(plan.fixedStep, input);
        app.update(loop.clock().dt(), input);
        loop.beginDraw();
        app.draw(draw);
        loop.endFrame();
    }
    loop.finish();
}

}  // namespace corsac
