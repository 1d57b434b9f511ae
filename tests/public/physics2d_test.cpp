#include <corsac/error.hpp>
#include <corsac/physics2d.hpp>

#include <gtest/gtest.h>

#include <functional>

using namespace corsac;
using namespace corsac::physics2d;

namespace {

struct Callbacks : Listener {
    void begin(Touch /*touch*/) override { ++touches; }
    void end(Touch touch) override { touches -= touch.a().body().isDestroyed() ? 0 : 1; }
    void preSolve(Touch touch) override { before(touch); }
    void postSolve(Touch /*touch*/, std::span<const PointImpulse> impulses) override {
        impulse = 0;
        for (const PointImpulse& point : impulses) impulse += point.normal;
    }

    std::function<void(Touch)> before = [](Touch) {};
    int touches = 0;
    double impulse = 0;
};

struct Physics2d : testing::Test {
    Physics2d() { world.setListener(callbacks); }

    World world{{.gravity = Vec2{0, -10}}};
    Body floor = world.body({.type = BodyType::Static, .position = {0, -1}, .box = Vec2{100, 2}});
    Body crate = world.body({.position = {0, 1}, .box = Vec2{1, 1}, .mass = 3});
    std::shared_ptr<Callbacks> callbacks = std::make_shared<Callbacks>();
};

TEST_F(Physics2d, AListenerHearsEachTouchAndItsImpulse) {
    world.step(2);
    EXPECT_NEAR(crate.position().y, 0.5, 0.02);
    EXPECT_EQ(callbacks->touches, 1);
    EXPECT_NEAR(callbacks->impulse, 3 * 10 / 60.0, 1e-6);
    ASSERT_EQ(world.contacts().size(), 1U);
    EXPECT_EQ(world.contacts()[0].b, crate);
    crate.destroy();
    EXPECT_EQ(callbacks->touches, 0);
}

TEST_F(Physics2d, PreSolveMakesABeltOrLetsABodyThrough) {
    callbacks->before = [](Touch touch) { touch.setSurfaceSpeed(2); };
    world.step(2);
    EXPECT_NEAR(std::abs(crate.velocity().x), 2, 1e-6);
    callbacks->before = [](Touch touch) { touch.setEnabled(false); };
    world.step(2);
    EXPECT_LT(crate.position().y, -10);
}

TEST_F(Physics2d, ChangingAWorldWhileItStepsIsAnErrorThatLeavesItSound) {
    const std::function<void()> changes[] = {[&] { crate.destroy(); },         [&] { world.body(); },
                                             [&] { world.step(1); },           [&] { world.release(); },
                                             [&] { crate.setPosition({}); },   [&] { crate.setEnabled(false); },
                                             [&] { crate.shape().destroy(); }, [&] { world.joint({.a = crate}); }};
    for (const auto& change : changes) {
        crate.setAwake(true);
        callbacks->before = [&](Touch) { change(); };
        EXPECT_THROW(world.step(0.5), Error);
    }
    world.setListener(nullptr);
    world.step(1);
    EXPECT_NEAR(crate.position().y, 0.5, 0.02);
    EXPECT_EQ(world.bodyCount(), 2);
}

TEST_F(Physics2d, AHandleOutlivesItsWorld) {
    crate.data() = 7;
    world = World();
    EXPECT_TRUE(crate.isDestroyed());
    EXPECT_EQ(std::any_cast<int>(crate.data()), 7);
    EXPECT_THROW(crate.position(), Error);
    EXPECT_THROW(Body().position(), Error);
}

}  // namespace
