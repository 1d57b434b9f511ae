#include <corsac/track.hpp>

#include "support/expect.hpp"

using namespace corsac;

TEST(Track, BuildsFoldsAndStepsFromCpp) {
    const track::Track road =
        track::Builder().straight(4, {.type = 31}).turn(8, 2, {.rise = 30}).hill(4, -30).put(512, 1).build();
    EXPECT_EQ(road.length(), 16 * 64);
    EXPECT_EQ(road.blockAt(5 * 64).type, track::bits::floor | track::bits::innerLeft | track::bits::outerLeft);
    EXPECT_EQ(road.marksAt(0, 13.5 * 64), 512U);
    EXPECT_EQ(road.fold(10, 12 * 64, 3).position, (Vec3{10, 33, -12 * 64}));

    std::array crafts{track::Craft{.across = -50, .along = 100}};
    for (int frame = 0; frame < 360; ++frame) road.step(crafts);
    EXPECT_LT(std::abs(crafts[0].across), 24);
    EXPECT_NEAR(crafts[0].lift, crafts[0].hover, 1e-3);
}

TEST(Track, AViewOutlivesItsTrack) {
    track::View view = track::Track(std::vector<track::Block>(50, {.curve = 2})).view();
    view.moveTo(64);
    EXPECT_DOUBLE_EQ(view.offset(11 * 64), 100);
}

TEST(Track, ABuilderThatRefusesASectionKeepsTheRest) {
    track::Builder builder;
    builder.straight(3);
    EXPECT_TRUE(failsWith("no strip has", [&] { builder.hill(2, 10, {.type = 128}); }));
    EXPECT_EQ(builder.build().blocks().size(), 3U);
}
