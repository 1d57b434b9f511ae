#include "support/expect.hpp"

#include <corsac/draw.hpp>
#include <corsac/terrain.hpp>

#include <thread>

namespace corsac::terrain {
namespace {

TEST(Terrain, GeneratesDrawsAndPicksFromCpp) {
    Terrain land({.generator =
                      [](int x, int) {
                          return Sample{x > 0 ? 4.0 : 2.0, "paint"};
                      },
                  .materials = {{"paint", {.color = {1, 0, 0}, .smooth = false}}},
                  .distance = 16});
    Draw draw({.width = 8, .height = 8});
    draw.beginFrame();
    draw.setCamera({.position = {5.5, 9, 0.5}, .target = {5.5, 0, 0.5}});
    land.draw(draw);
    const std::optional<Hit> hit = land.pick(draw, 4, 4);
    draw.endFrame();
    EXPECT_NEAR(hit.value().distance, 5, 1e-9);
    EXPECT_EQ(hit->material, "paint");
    const Pixels pixels = draw.capturePixels().value();
    EXPECT_EQ(std::vector(pixels.rgba.begin(), pixels.rgba.begin() + 4), (std::vector<std::uint8_t>{255, 0, 0, 255}));
    EXPECT_EQ(land.getBlock(0, 0), (std::vector<Span>{{.top = {2, 4, 2, 4}, .material = "paint"}}));
}

Sample endless(int /*x*/, int /*z*/) {
    while (true) std::this_thread::sleep_for(std::chrono::seconds(1));
}

TEST(TerrainDeathTest, AGeneratorThatNeverReturnsIsAnErrorInAWaitAndStopsAQuery) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto play = [] {
        Terrain land({.generator = endless, .distance = 16, .workers = 1});
        if (failsWith("has not returned", [&] { land.wait(0, 0); })) land.heightAt(700, 3);
    };
    EXPECT_EXIT(play(), testing::ExitedWithCode(1), "has not returned from 700, 3 .*\n.*the game is stopped");
}

TEST(Terrain, CopiesShareOneWorld) {
    Terrain land, copy = land;
    copy.buildBox({0, 0, 0}, {1, 400, 1}, "snow");
    EXPECT_EQ(land.heightAt(0.5, 0.5), 400);
    copy.release();
    EXPECT_TRUE(failsWith("terrain:heightAt: the terrain was released", [&] { land.heightAt(0, 0); }));
}

TEST(Terrain, PassesOnWhatAGeneratorThrowsOnAWorker) {
    Terrain land({.generator = [](int, int) -> Sample { throw std::out_of_range("no map"); }, .distance = 16});
    EXPECT_THROW(land.wait(0, 0), std::out_of_range);
    EXPECT_THROW(land.wait(0, 0), std::out_of_range);
}

}  // namespace
}  // namespace corsac::terrain
