#include <corsac/error.hpp>
#include <corsac/tweens.hpp>

#include <gtest/gtest.h>

using corsac::Tween;
using corsac::Tweens;

TEST(Tweens, CarryTimeThroughDelaysRepeatsAndChains) {
    for (const int steps : {1, 3, 100}) {
        Tweens tweens;
        corsac::Vec2 at{0, 5};
        tweens.to(at.x, 1, 8, {.delay = 0.5, .repeats = 3, .yoyo = true}).after(1).to(at.x, 2, 0);
        tweens.from(at.y, 10, 15, {.delay = 1});
        EXPECT_EQ(at.y, 15);
        for (int i = 0; i < steps; ++i) tweens.update(5.0 / steps);
        EXPECT_NEAR(at.x, 6, 1e-9);
        EXPECT_NEAR(at.y, 11, 1e-9);
    }
}

TEST(Tweens, CallBackInOrderAndNeverForEver) {
    Tweens tweens;
    std::string log;
    const std::function<void()> again = [&] {
        log += '0';
        tweens.after(0, again);
    };
    tweens.every(
        1, [&] { log += 'e'; }, 3);
    tweens.after(2, [&] { log += 'a'; });
    tweens.after(0.5, [&] { tweens.after(1, [&] { log += 'n'; }); });
    tweens.after(0, again);
    tweens.update(10);
    tweens.update(10);
    EXPECT_EQ(log, "0eneae0");
}

TEST(Tweens, HandAValueToTheNewerOne) {
    Tweens tweens;
    corsac::Vec2 at;
    const Tween first = tweens.to(at, 4, {4, 4});
    tweens.to(at.x, 1, 0, {.delay = 1});
    tweens.update(1.5);
    EXPECT_EQ(at, (corsac::Vec2{0.5, 1.5}));
    tweens.to(at.y, 1, 0).to(at.y, 1, 9).finish();
    EXPECT_FALSE(first.isActive());
    tweens.cancel(at);
    tweens.update(9);
    EXPECT_EQ(at, (corsac::Vec2{0.5, 9}));
    EXPECT_EQ(tweens.count(), 0);
    EXPECT_THROW(tweens.every(0, {}), corsac::Error);
}

TEST(Tweens, MayBeDestroyedByTheirOwnCallback) {
    auto tweens = std::make_unique<Tweens>();
    double value = 0;
    Tween last = tweens->after(1, [&] { tweens.reset(); }).to(value, 1, 5);
    tweens->update(3);
    last.finish();
    EXPECT_FALSE(last.isActive());
    EXPECT_EQ(value, 0);
}
