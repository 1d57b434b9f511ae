#include "app/app_run.hpp"
#include "base/fail.hpp"

namespace corsac {

namespace {

Draw drawFor(const std::optional<Window>& window, const RunOptions& plan) {
    const DrawOptions target = {.width = plan.width.value(), .height = plan.height.value(), .msaa = plan.msaa};
    return window ? Draw(*window, target) : Draw(target);
}

}  // namespace

void App::quit() {
    if (loop_) loop_->quit();
}

double App::interpolation() const { return loop_ ? loop_->clock().interpolation() : 0; }

AppRun::Stage::Stage(App& player, const RunOptions& plan) : app(player) {
    if (app.loop_) fail("run: this app is already running; quit it first");
    if (!plan.headless)
        window.emplace(WindowOptions{plan.title, plan.width.value(), plan.height.value(), plan.vsync, plan.fullscreen,
                                     plan.resizable});
}

AppRun::Stage::~Stage() {
    app.loop_ = nullptr;
    if (window) window->release();
}

AppRun::AppRun(App& app, const RunOptions& options)
    : plan_(settled(options)), stage_(app, plan_), draw_(drawFor(stage_.window, plan_)), assets_(draw_),
      input_(stage_.window ? Input(*stage_.window) : Input()), loop_(draw_, input_, plan_) {
    app.loop_ = &loop_;
    app.start(assets_, input_);
}

bool AppRun::playFrame(bool draws) {
    App& app = stage_.app;
    if (!loop_.beginFrame()) return false;
    while (loop_.beginFixedStep()) app.fixedUpdate(plan_.fixedStep, input_);
    app.update(loop_.clock().dt(), input_);
    if (draws) {
        loop_.beginDraw();
        app.draw(draw_);
        loop_.endFrame();
    } else {
        loop_.endFrameUndrawn();
    }
    return true;
}

void run(App& app, const RunOptions& options) {
    AppRun running(app, options);
    while (running.playFrame(true)) {
    }
    running.loop().finish();
}

}  // namespace corsac
