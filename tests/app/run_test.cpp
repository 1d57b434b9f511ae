#include "app/timings.hpp"
#include "support/expect.hpp"

#include <corsac/app.hpp>
#include <corsac/draw.hpp>
#include <corsac/input.hpp>
#include <corsac/profiler_overlay.hpp>

#include <csignal>

using namespace corsac;

namespace {

const RunOptions tiny = {.width = 8, .height = 8, .headless = true, .fixedStep = 1.0 / 30};

struct Jumper : App {
    void start(Assets& /*assets*/) override { log += 's'; }

    void fixedUpdate(double /*dt*/, Input& input) override { log += input.wasActionPressed("jump") ? 'F' : 'f'; }

    void update(double /*dt*/, Input& input) override {
        if (++frame == 1) {
            input.bind("jump", {"space", "gamepad:a"});
            input.registerGamepadPressed("a");
        }
        log += input.wasActionPressed("jump") ? 'U' : 'u';
        if (frame == 4) quit();
    }

    void draw(Draw& /*draw*/) override { log += interpolation() == 0.5 ? 'D' : 'd'; }

    std::string log;
    int frame = 0;
};

}  // namespace

TEST(Run, CallsTheAppInOrderUntilItQuits) {
    Jumper app;
    run(app, tiny);
    EXPECT_EQ(app.log, "sUDFuduDfud");
}

TEST(Run, PassesAnExceptionOnAndCanRunAgain) {
    struct Broken : App {
        void draw(Draw& /*draw*/) override { run(*this, tiny); }
    } app;
    EXPECT_TRUE(failsWith("already running", [&] { run(app, tiny); }));
    EXPECT_NO_THROW(run(app, {.width = 8, .height = 8, .headless = true, .frames = 0}));
    app.quit();
}

TEST(Run, ShowsTheProfilerOnlyForAKeyThatTheGameChose) {
    struct Presser : App {
        void update(double /*dt*/, Input& input) override { input.registerPressed("f3"); }
    } app;
    const RunOptions once = {.width = 8, .height = 8, .headless = true, .frames = 1};
    run(app, once);
    EXPECT_FALSE(profiler::isVisible());
    profiler::setKey("f3");
    run(app, once);
    EXPECT_TRUE(profiler::isVisible());
    profiler::clearKey();
    profiler::hide();
}

TEST(Run, LeavesTheProgramsOwnHandlerOfHangUps) {
#ifdef _WIN32
    GTEST_SKIP() << "it needs signals";
#else
    static volatile std::sig_atomic_t hangUps = 0;
    struct Raiser : App {
        void update(double /*dt*/, Input& /*input*/) override { std::raise(SIGHUP); }
    } app;
    const auto previous = std::signal(SIGHUP, [](int) { hangUps = hangUps + 1; });
    run(app, {.width = 8, .height = 8, .headless = true, .frames = 3});
    std::signal(SIGHUP, previous);
    EXPECT_EQ(int{hangUps}, 3);
#endif
}

TEST(Timings, GivesPercentilesOfManyDurations) {
    Timings timings;
    EXPECT_EQ(timings.percentile(0.5), 0);
    for (int i = 1; i <= 100'000; ++i) timings.add(i / 1000.0);
    EXPECT_NEAR(timings.percentile(0.5), 50, 0.15);
    EXPECT_NEAR(timings.percentile(0.99), 99, 0.3);
    EXPECT_EQ(timings.percentile(1), 100);
}
