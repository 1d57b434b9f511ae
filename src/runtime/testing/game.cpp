#include <corsac/test.hpp>

#include "app/app_run.hpp"
#include "testing/stepper.hpp"

namespace corsac::test {

struct Game::Impl {
    Impl(App& app, const GameOptions& options)
        : stepper(options.seed), run(app, {.width = options.width,
                                           .height = options.height,
                                           .msaa = options.msaa,
                                           .headless = true,
                                           .fixedStep = options.fixedStep}) {}

    void play(const char* call, int frames, bool draws) {
        checkFrames(call, "frames", frames, 0);
        for (int i = 0; i < frames; ++i) {
            stepper.beforeFrame(call, run.loop().isOver());
            run.playFrame([&] { draws ? run.loop().endFrame() : endSkippedFrame(run.loop(), run.draw()); });
            stepper.afterFrame(run.input());
        }
    }

    void playUntil(const char* call, const std::function<bool()>& condition, int limit, bool draws) {
        checkFrames(call, "limit", limit, 1);
        for (int i = 0; i < limit; ++i) {
            play(call, 1, draws);
            if (condition()) return;
        }
        failToWait(call, limit);
    }

    Stepper stepper;
    AppRun run;
};

Game::Game(App& app, const GameOptions& options) : impl_(std::make_unique<Impl>(app, options)) {}
Game::~Game() = default;

Input& Game::input() { return impl_->run.input(); }
Draw& Game::draw() { return impl_->run.draw(); }

Game& Game::tap(std::string_view control, int frames) {
    impl_->stepper.tap(input(), control, frames);
    return *this;
}

Game& Game::step(int frames) {
    impl_->play("game:step", frames, true);
    return *this;
}

Game& Game::skip(int frames) {
    impl_->play("game:skip", frames, false);
    return *this;
}

Game& Game::stepUntil(const std::function<bool()>& condition, int limit) {
    impl_->playUntil("game:stepUntil", condition, limit, true);
    return *this;
}

Game& Game::skipUntil(const std::function<bool()>& condition, int limit) {
    impl_->playUntil("game:skipUntil", condition, limit, false);
    return *this;
}

int Game::frames() const { return impl_->stepper.frames(); }
bool Game::ended() const { return impl_->run.loop().isOver(); }
const Pixels& Game::pixels() { return lastPicture("game:pixels", draw()); }
std::array<int, 4> Game::pixel(int x, int y) { return pixelOf(draw(), x, y); }

}  // namespace corsac::test
