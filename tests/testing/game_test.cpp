#include "files/user.hpp"
#include "os/path.hpp"
#include "support/expect.hpp"

#include <corsac/draw.hpp>
#include <corsac/input.hpp>
#include <corsac/random.hpp>
#include <corsac/storage.hpp>
#include <corsac/test.hpp>

#include <filesystem>

namespace corsac {

namespace {

struct Walker : App {
    void start(Assets& /*assets*/) override { seed = math::freshSeed(); }

    void update(double /*dt*/, Input& input) override {
        x += input.isHeld("right");
        if (input.wasPressed("escape")) quit();
    }

    void draw(Draw& draw) override {
        ++drawn;
        draw.setClearColor(0, 0, 0);
        draw.rect(x, 0, 1, 1);
    }

    std::int64_t seed = 0;
    int x = 0, drawn = 0;
};

}  // namespace

TEST(TestGame, StepsFeedsAndReadsPixels) {
    Walker walker;
    test::Game game(walker, {.width = 8, .height = 1, .seed = 7});
    EXPECT_EQ(walker.seed, 7);
    EXPECT_TRUE(storage::folder().starts_with(corsac::os::text(std::filesystem::temp_directory_path())));

    game.tap("right", 3).skip(5).step();
    EXPECT_EQ(walker.drawn, 6);
    EXPECT_NEAR(now(), 0.1, 1e-4);
    EXPECT_EQ(game.pixel(3, 0), (std::array{255, 255, 255, 255}));
    EXPECT_EQ(game.pixel(4, 0), (std::array{0, 0, 0, 255}));

    game.input().registerPressed("right");
    EXPECT_EQ(game.skipUntil([&] { return walker.x == 5; }).frames(), 8);
    EXPECT_TRUE(failsWith("after 2 frames", [&] { game.stepUntil([] { return false; }, 2); }));
    EXPECT_TRUE(game.tap("escape").step().ended());
    EXPECT_TRUE(failsWith("the game has ended", [&] { game.step(); }));
}

TEST(TestGame, SkipsWithTheGamesViewAndTypes) {
    struct Form : App {
        void update(double /*dt*/, Input& input) override {
            pointer = input.pointer();
            typed += input.text();
        }
        void draw(Draw& draw) override { draw.setOrtho({.width = 4, .height = 2, .yDown = true}); }

        Vec2 pointer;
        std::string typed;
    } form;
    test::Game game(form, {.width = 8, .height = 4});
    game.input().registerMouseMove(6, 1);
    game.tap("a").tap("space").tap("shift").tap("b").tap("2").skip(2).tap("c", 33).skip(40);
    EXPECT_EQ(form.pointer.x, 3);
    EXPECT_EQ(form.pointer.y, 0.5);
    EXPECT_EQ(form.typed, "a B@ccc");
}

TEST(TestGame, ComparesWithAReference) {
    const files::TemporaryFolder folder;
    const std::string path = folder.path() + "/walker.png";
    Walker walker;
    test::Game game(walker, {.width = 8, .height = 1});
    test::setUpdating(true);
    test::matchesImage(game.step().pixels(), path);
    test::setUpdating(false);
    test::matchesImage(game.step().pixels(), path);

    const Pixels moved = game.tap("right").step().pixels();
    test::matchesImage(moved, path, {.share = 0.25});
    EXPECT_TRUE(failsWith("2 of 8 pixels (25%)", [&] { test::matchesImage(moved, path); }));
    EXPECT_TRUE(std::filesystem::exists(folder.path() + "/walker.diff.png"));
    EXPECT_TRUE(failsWith("4 bytes for each", [&] { test::matchesImage({2, 2, {}}, path); }));
}

}  // namespace corsac
