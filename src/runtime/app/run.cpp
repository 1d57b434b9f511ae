#include "app/app_run.hpp"
#include "app/errors/screen.hpp"
#include "app/reload.hpp"
#include "base/caller.hpp"
#include "base/fail.hpp"
#include "files/reload.hpp"

#include <corsac/error.hpp>

#include <utility>

namespace corsac {

namespace {

Draw drawFor(const std::optional<Window>& window, const RunOptions& plan) {
    const DrawOptions target = {.width = plan.width.value(), .height = plan.height.value(), .msaa = plan.msaa};
    return window ? Draw(*window, target) : Draw(target);
}

std::string reportOf(const std::exception& exception) {
    const auto* error = dynamic_cast<const Error*>(&exception);
    const std::string hint = error && !error->hint().empty() ? "\nhint: " + error->hint() : "";
    return (error ? error->message() : exception.what()) + hint + gameFrames(exception);
}

// The files that were saved and gave no trouble.
std::vector<std::string> reloadedFiles() {
    std::vector<std::string> files = reload::poll();
    std::erase_if(files, [](const std::string& file) { return reload::problems().contains(file); });
    return files;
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
    attempt([&] { app.start(assets_, input_); });
    saved_.clear();
}

void AppRun::attempt(const std::function<void()>& body) {
    if (!errors::isMainOurs() || !plan_.errorScreen || !stage_.window || !errors::isAttended(plan_.frames))
        return body();
    while (true) {
        try {
            return body();
        } catch (const std::exception& exception) {
            errors::Screen screen(draw_, input_, reportOf(exception), {.frames = plan_.frames});
            do {
                if (screen.showFrame() == errors::Screen::Outcome::Closed) throw;
                saved_ = reloadedFiles();
            } while (saved_.empty());
        }
    }
}

void AppRun::play() {
    attempt([this] {
        do {
            const std::vector<std::string> files = saved_.empty() ? reloadedFiles() : std::exchange(saved_, {});
            if (!files.empty()) stage_.app.reloaded(assets_, input_, files);
        } while (playFrame());
    });
}

bool AppRun::playFrame(const std::function<void()>& endFrame) {
    App& app = stage_.app;
    if (!loop_.beginFrame()) return false;
    while (loop_.beginFixedStep()) app.fixedUpdate(plan_.fixedStep, input_);
    app.update(loop_.clock().dt(), input_);
    loop_.beginDraw();
    app.draw(draw_);
    endFrame ? endFrame() : loop_.endFrame();
    return true;
}

void run(App& app, const RunOptions& options) {
    AppRun running(app, options);
    running.play();
    running.loop().finish();
}

void watch(const std::string& path) { files::watch(path); }

}  // namespace corsac
