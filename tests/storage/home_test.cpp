#include "files/user.hpp"
#include "files/write.hpp"
#include "os/path.hpp"
#include "storage/home.hpp"

#include <gtest/gtest.h>

namespace corsac::storage {
namespace {

namespace fs = std::filesystem;

class Programs : public testing::Test {
protected:
    std::string at(const char* path) const { return scratch_.path() + "/" + path; }
    void build(const char* path, const char* bytes) const { files::writeAtomically(at(path), bytes); }

    // Runs the program, which saves, and gives its folder of saves.
    fs::path run(const char* path, const char* source = "") const {
        Home home({.kind = Game::Kind::Program,
                   .path = at(path),
                   .name = os::text(fs::path(path).filename()),
                   .source = source},
                  at("data"));
        home.claim();
        return home.open();
    }

private:
    files::TemporaryFolder scratch_;
};

TEST_F(Programs, OfOneNameKeepTheirOwnSaves) {
    build("fox/game", "fox");
    build("racer/game", "racer");
    const fs::path fox = run("fox/game");
    files::writeAtomically(os::text(fox / "slot.json"), "{}");
    EXPECT_FALSE(fs::exists(run("racer/game") / "slot.json"));
    EXPECT_EQ(run("fox/game"), fox);
}

TEST_F(Programs, KeepThemWhenRebuiltMovedOrInstalled) {
    build("fox/game", "first");
    const fs::path saves = run("fox/game");
    fs::remove_all(at("fox"));
    build("fox/game", "second");
    EXPECT_EQ(run("fox/game"), saves);
    fs::rename(at("fox"), at("vixen"));
    EXPECT_EQ(run("vixen/game"), saves);
    build("far/game", "second");
    fs::remove_all(at("vixen"));
    EXPECT_EQ(run("far/game"), saves);
}

TEST_F(Programs, StartWithThoseOfAnotherVersionOrCopy) {
    const auto inherits = [&](const char* first, const char* second, const char* bytes) {
        fs::remove_all(at("data"));
        build(first, "first");
        build(second, bytes);
        files::writeAtomically(os::text(run(first) / "slot.json"), "{}");
        return fs::exists(run(second) / "slot.json");
    };
    EXPECT_TRUE(inherits("fox-linux/fox", "fox-linux (1)/fox-linux/fox", "second"));
    EXPECT_TRUE(inherits("a/build-debug/game", "a/build-release/game", "second"));
    EXPECT_TRUE(inherits("build/game", "bin/game", "first"));
    EXPECT_FALSE(inherits("mine/snake", "yours/snake", "second"));
    EXPECT_FALSE(inherits("game1/game", "game2/game", "second"));
}

TEST_F(Programs, ThatAreRebuiltAndMovedAreKnownByTheirSource) {
    const auto inherits = [&](const char* path, const char* source) {
        build(path, path);
        return fs::exists(run(path, source) / "slot.json");
    };
    build("one/game", "first");
    build("two/game", "second");
    files::writeAtomically(os::text(run("one/game", "/home/ada/fox/main.cpp") / "slot.json"), "{}");
    files::writeAtomically(os::text(run("two/game", "/app/src/main.cpp") / "slot.json"), "{}");
    EXPECT_TRUE(inherits("elsewhere/game", "/home/ada/fox/main.cpp"));
    EXPECT_FALSE(inherits("racer/game", "/home/ada/racer/main.cpp"));
    EXPECT_FALSE(inherits("container/game", "/app/src/main.cpp"));
}

TEST_F(Programs, ThatAreGoneHaveOneHeir) {
    build("a/fox", "first");
    files::writeAtomically(os::text(run("a/fox") / "slot.json"), "{}");
    fs::remove_all(at("a"));
    build("b/fox", "second");
    EXPECT_TRUE(fs::exists(run("b/fox") / "slot.json"));
    build("c/fox", "another game");
    EXPECT_FALSE(fs::exists(run("c/fox") / "slot.json"));
}

TEST_F(Programs, StartWithThoseOfTheFirstRelease) {
    build("fox/game", "fox");
    files::writeAtomically(at("data/game/files/deep/notes"), "old");
    EXPECT_EQ(fs::file_size(run("fox/game") / "files/deep/notes"), 3U);
    EXPECT_TRUE(fs::exists(at("data/game/files/deep/notes")));
}

}  // namespace
}  // namespace corsac::storage
