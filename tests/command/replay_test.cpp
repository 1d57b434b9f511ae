#include "files/read.hpp"
#include "files/user.hpp"
#include "files/write.hpp"
#include "os/process.hpp"

#include <corsac/app.hpp>
#include <corsac/assets.hpp>
#include <corsac/command_line.hpp>
#include <corsac/draw.hpp>
#include <corsac/png.hpp>
#include <corsac/random.hpp>
#include <corsac/replay.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

namespace corsac {

namespace {

struct Speckles : App {
    void start(Assets& assets) override {
        if (!imagePath.empty()) assets.image(imagePath);
    }

    void draw(Draw& draw) override {
        for (int x = 0; x < 8; ++x) {
            const double red = replay::value("red", [] { return math::Random().number(); });
            draw.setColor(red, random.number(), std::fmod(now() * 1e4, 1));
            draw.rect(x, 0, 1, 8);
        }
    }

    math::Random random;
    std::string imagePath;
};

[[noreturn]] void play(std::vector<const char*> words) {
    words.insert(words.begin(), {"speckles", "--headless"});
    std::exit(runMain(static_cast<int>(words.size()), words.data(), [](const std::vector<std::string>& arguments) {
        Speckles speckles;
        if (arguments.size() > 1) speckles.imagePath = arguments[1];
        run(speckles, {.width = std::stoi(arguments.at(0)), .height = 8});
    }));
}

}  // namespace

// A process records or replays once, so each is a child, which runs this test again as far as its own line.
TEST(RunMainDeathTest, RecordsAndReplays) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    static const files::TemporaryFolder own;
    if (!std::getenv("REPLAY_TEST_FOLDER")) os::setVariable("REPLAY_TEST_FOLDER", own.path());
    const std::string folder = std::getenv("REPLAY_TEST_FOLDER");
    const std::string run = folder + "/run", first = folder + "/a.png", second = folder + "/b.png";

    EXPECT_EXIT(play({"--frames", "3", "--record", run.c_str(), "--screenshot", first.c_str(), "--", "8"}),
                testing::ExitedWithCode(0), "");
    EXPECT_EXIT(play({"--replay", run.c_str(), "--screenshot", second.c_str()}), testing::ExitedWithCode(0), "");
    ASSERT_TRUE(files::read(first));
    EXPECT_EQ(files::read(first), files::read(second));

    const std::string image = folder + "/image.png";
    files::writeAtomically(image, png::encode({1, 1, {255, 0, 0, 255}}));
    EXPECT_EXIT(play({"--frames", "1", "--record", run.c_str(), "--", "8", image.c_str()}), testing::ExitedWithCode(0),
                "");
    files::writeAtomically(image, png::encode({1, 1, {0, 0, 255, 255}}));
    EXPECT_EXIT(play({"--replay", run.c_str()}), testing::ExitedWithCode(0), "image.png has changed");
}

}  // namespace corsac
