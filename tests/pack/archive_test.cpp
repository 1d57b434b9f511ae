#include "files/archive.hpp"

#include "files/read.hpp"
#include "files/user.hpp"
#include "pack/game.hpp"
#include "pack/zip_writer.hpp"
#include "support/expect.hpp"

#include <cstring>
#include <map>

namespace corsac::pack {

namespace {

using files::Archive;
using Files = std::vector<std::pair<std::string, std::string>>;

// Places in a record of a zip's index.
constexpr std::size_t flagsAt = 8, methodAt = 10, sizeAt = 24, modeAt = 40;

std::string zipOf(const Files& contents) {
    const files::TemporaryFolder folder;
    const std::string path = folder.path() + "/a.zip";
    ZipWriter zip(path);
    for (const auto& [name, bytes] : contents) zip.add(name, bytes);
    zip.finish();
    return files::read(path).value();
}

template <class Number>
std::string withIndexField(std::string zip, std::size_t place, Number value) {
    for (std::size_t at = 0; (at = zip.find("PK\1\2", at)) != std::string::npos; ++at)
        std::memcpy(&zip[at + place], &value, sizeof value);
    return zip;
}

testing::AssertionResult isRefused(const std::string& reason, const std::string& bytes) {
    return failsWith(reason, [&] { readGame(Archive(bytes, "fox.corsac")); });
}

std::string gameWith(const std::string& manifest) { return zipOf({{manifestPath, manifest}, {"main.lua", ""}}); }

std::map<std::string, std::string> everythingIn(const std::string& bytes) {
    const Archive archive = readGame(Archive(bytes, "fox.corsac")).archive;
    std::map<std::string, std::string> all;
    for (const std::string& path : archive.paths()) all[path] = archive.read(path);
    return all;
}

std::string fixture() { return files::read("tests/lua/tests/pack/version1.corsac").value(); }

TEST(Archive, GivesBackWhatWasWritten) {
    std::string text;
    for (int i = 0; i < 5000; ++i) text += std::to_string(i * i);
    const Files contents = {{"empty", ""}, {"one", "x"}, {"é è/text.txt", text}, {"é è/b/zero", {"a\0b", 3}}};
    const std::string zip = zipOf(contents);
    EXPECT_LT(zip.size(), text.size() * 3 / 4);
    const Archive archive(zip, "a.zip");
    for (const auto& [name, bytes] : contents) EXPECT_EQ(archive.read(name), bytes);
    EXPECT_EQ(archive.namesIn(""), (std::vector<std::string>{"empty", "one", "é è"}));
    EXPECT_EQ(archive.namesIn("é è"), (std::vector<std::string>{"b", "text.txt"}));
}

TEST(Archive, ReadsVersion1) {
    const std::string bytes = fixture();
    const Game game = readGame(Archive(bytes, "fox.corsac")).game;
    EXPECT_EQ(game.name, "Old Fox");
    EXPECT_EQ(game.entry, "src/init.lua");
    ASSERT_EQ(game.packages.size(), 2);
    EXPECT_EQ(game.packages[1].name, "ui");
    EXPECT_EQ(game.packages[1].folder, ".corsac/packages/1/ui");
}

TEST(Archive, RefusesEveryTruncation) {
    const std::string whole = fixture();
    EXPECT_TRUE(isRefused("fox.corsac: the file is empty", ""));
    for (std::size_t size = 1; size < whole.size(); ++size)
        ASSERT_TRUE(isRefused("fox.corsac: it is cut short", whole.substr(0, size))) << size;
}

TEST(Archive, NeverGivesDamagedBytes) {
    const std::string whole = fixture();
    const auto right = everythingIn(whole);
    std::size_t refused = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] ^= 0x21;
        try {
            for (const auto& [path, bytes] : everythingIn(damaged))
                ASSERT_TRUE(!right.contains(path) || right.at(path) == bytes) << at;
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, whole.size() / 3);
}

TEST(Archive, RefusesForeignFiles) {
    EXPECT_TRUE(isRefused("it is not an archive", "\x89PNG\r\n"));
    EXPECT_TRUE(isRefused("it is a zip file, but not a packed game", zipOf({{"main.lua", ""}})));
    EXPECT_TRUE(isRefused("is not that of a Corsac game", gameWith(R"({"format": "other", "version": 1})")));
    const std::string zip = zipOf({{"a", "b"}});
    EXPECT_TRUE(isRefused("\"a\" is encrypted", withIndexField(zip, flagsAt, std::uint16_t{1})));
    EXPECT_TRUE(isRefused("compressed in an unknown way", withIndexField(zip, methodAt, std::uint16_t{14})));
}

TEST(Archive, RefusesANewerVersionBeforeAnythingElse) {
    EXPECT_TRUE(isRefused("version 4 of the format, and this Corsac reads up to 3; get a newer Corsac",
                          gameWith(R"({"format": "corsac-game", "version": 4})")));
}

TEST(Archive, RefusesADamagedManifest) {
    const std::string start = R"({"format": "corsac-game", "version": 1, "name": "fox", )";
    for (const std::string& text : {std::string("[]"), std::string(100'000, '['), start, start + R"("entry": 1})",
                                    start + R"("entry": "main.lua", "packages": 1})"})
        EXPECT_TRUE(isRefused("game.json is damaged", gameWith(text)));
    for (const std::string version : {"0", "-1", "1.5", "\"1\""})
        EXPECT_TRUE(
            isRefused("no valid version", gameWith(R"({"format": "corsac-game", "version": )" + version + "}")));
    EXPECT_TRUE(isRefused("over the limit of 1 MiB", gameWith(std::string(2 << 20, ' '))));
    // Reading it first would find it damaged instead.
    EXPECT_TRUE(isRefused("over the limit of 1 MiB", withIndexField(gameWith("{}"), sizeAt, std::uint32_t{2 << 20})));
}

TEST(Archive, RefusesPathsThatLeadOut) {
    for (const char* path : {"../a", "a/../../b", "/a", "..", "a//b", "./a", "..\\a", "../"})
        EXPECT_TRUE(isRefused("is not a path inside the archive", zipOf({{path, "x"}}))) << path;
    EXPECT_TRUE(isRefused("too long a path", zipOf({{std::string(2000, 'a'), "x"}})));
    EXPECT_TRUE(isRefused("is in it twice", zipOf({{"a", "x"}, {"a", "y"}})));
    EXPECT_TRUE(isRefused("is a link", withIndexField(zipOf({{"a", "../b"}}), modeAt, std::uint16_t{0120777})));
    EXPECT_TRUE(isRefused("does not hold its entry file", gameWith(manifestOf({"fox", "../main.lua"}))));
    for (const char* folder : {"../ui", "/ui"})
        EXPECT_TRUE(isRefused("not inside the archive", gameWith(manifestOf({"fox", "main.lua", {{"ui", folder}}}))));
}

TEST(Archive, RefusesBombsFromTheIndexAlone) {
    EXPECT_TRUE(isRefused("as a bomb does", withIndexField(zipOf({{"a", "x"}}), sizeAt, std::uint32_t{1} << 30)));
    Files many;
    for (int i = 0; i < 100; ++i) many.emplace_back(std::to_string(i), "x");
    EXPECT_TRUE(isRefused("as a bomb does", withIndexField(zipOf(many), sizeAt, std::uint32_t{1} << 20)));
}

TEST(Archive, UnpacksNoMoreThanTheIndexSays) {
    std::string zip = withIndexField(zipOf({{"a", std::string(1 << 20, 'x')}}), sizeAt, std::uint32_t{10});
    std::memcpy(&zip[22], "\12\0\0\0", 4);  // the same size in the file's own header
    EXPECT_TRUE(failsWith("\"a\" is not as it was packed", [&] { Archive(zip, "a.zip").read("a"); }));
}

TEST(Archive, WritesNothingThatLooksLikeABomb) {
    const std::string zeros(24 << 20, '\0'), zip = zipOf({{"zeros", zeros}});
    EXPECT_LT(zip.size(), zeros.size() / 7);
    EXPECT_TRUE(Archive(zip, "a.zip").read("zeros") == zeros);
}

TEST(Archive, FindsTheGameInAZipThatWasMadeAgain) {
    EXPECT_EQ(everythingIn(zipOf({{archiveName, fixture()}})), everythingIn(fixture()));
}

}  // namespace

}  // namespace corsac::pack
