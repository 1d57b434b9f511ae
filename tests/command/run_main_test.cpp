#include <corsac/command_line.hpp>

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "support/system.hpp"

#include <gtest/gtest.h>

#include <filesystem>

namespace corsac {

TEST(RunMain, AppliesTheOptionsAndPassesOnTheRest) {
    const char* argv[] = {"bin/fox", "--headless", "--size", "32x16", "--stats", "a.json", "--", "--level", "2"};
    std::vector<std::string> given;
    EXPECT_EQ(runMain(9, argv, [&](const std::vector<std::string>& arguments) { given = arguments; }), 0);
    EXPECT_EQ(given, (std::vector<std::string>{"--level", "2"}));
    EXPECT_EQ(settings().gameName, onWindows ? "command_test" : "fox");
    EXPECT_TRUE(settings().headless);
    EXPECT_EQ(settings().size->height, 16);
    EXPECT_EQ(settings().statsPath, (std::filesystem::current_path() / "a.json").generic_string());
}

TEST(RunMain, PrintsAnErrorWithItsHint) {
    const char* argv[] = {"fox"};
    testing::internal::CaptureStderr();
    EXPECT_EQ(runMain(1, argv, [] { failAsLupa("no", "say yes"); }), 1);
    EXPECT_TRUE(testing::internal::GetCapturedStderr().ends_with("lupa: no; say yes\n"));
}

TEST(RunMain, RefusesAWrongCommandLineBeforeTheGameStarts) {
    const char* argv[] = {"fox", "--frames", "many"};
    EXPECT_EQ(runMain(3, argv, [] { ADD_FAILURE(); }), 2);
}

}  // namespace corsac
