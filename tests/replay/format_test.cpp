#include "replay/format.hpp"
#include "replay/player.hpp"
#include "support/expect.hpp"

namespace corsac::replay {

namespace {

using Kind = Entry::Kind;

const Header header{"fox", {"--level", "2"}, true, Size{64, 48}};

std::string entriesOf(const std::vector<Entry>& entries) {
    Packer packer;
    for (const Entry& entry : entries) addEntry(packer, entry);
    return packer.bytes;
}

// Three frames, which have the values a, a b, and none.
const std::vector<std::string> chunks = {
    entriesOf({{Kind::Frame}, {Kind::Channel, 0, "x"}, {Kind::Value, 0, "a"}}),
    entriesOf({{Kind::Frame}, {Kind::Repeat, 0}, {Kind::Value, 0, "b"}}),
    entriesOf({{Kind::Frame}}),
    entriesOf({{Kind::EndOfRun}, {Kind::End}}),
};

std::string fileOf(std::size_t chunkCount) {
    std::string file = encodeStart(header);
    for (std::size_t i = 0; i < chunkCount; ++i) file += encodeChunk(chunks[i]);
    return file;
}

}  // namespace

TEST(Recording, ReadsBackWhatWasWritten) {
    const Recording recording = parse(fileOf(4));
    EXPECT_EQ(packed(recording.header), packed(header));
    EXPECT_EQ(recording.channels, std::vector<std::string>{"x"});
    EXPECT_EQ(recording.frames, 3);
    EXPECT_TRUE(recording.complete);
}

TEST(Recording, CutAnywhereKeepsItsWholeChunksOrIsRefused) {
    const std::string whole = fileOf(4);
    for (std::size_t size = 1; size < fileOf(0).size(); ++size)
        EXPECT_TRUE(failsWith("cut short", [&] { parse(whole.substr(0, size)); })) << size;
    for (std::size_t count = 0; count < 4; ++count) {
        for (std::size_t size = fileOf(count).size(); size < fileOf(count + 1).size(); ++size) {
            EXPECT_EQ(parse(whole.substr(0, size)).frames, count);
            EXPECT_FALSE(parse(whole.substr(0, size)).complete);
        }
        EXPECT_EQ(parse(fileOf(count) + std::string(100, '\0')).frames, count);
    }
}

TEST(Recording, WithAnyBitFlippedIsRefused) {
    for (std::size_t bit = 0; bit < 8 * fileOf(4).size(); ++bit) {
        std::string file = fileOf(4);
        file[bit / 8] = static_cast<char>(file[bit / 8] ^ 1 << bit % 8);
        EXPECT_TRUE(failsWith("it is ", [&] { parse(file); })) << bit;
    }
}

TEST(Recording, WithEntriesThatMakeNoSenseIsRefused) {
    const Entry channel{Kind::Channel, 0, "x"};
    for (const std::vector<Entry>& entries : {std::vector<Entry>{{Kind::Value, 0, "a"}},
                                              {channel, {Kind::Repeat, 0}},
                                              {{Kind::End}, {Kind::Frame}},
                                              std::vector(maxChannels + 1, channel)})
        EXPECT_TRUE(failsWith("makes no sense", [&] { parseContents(packed(header), entriesOf(entries)); }));
    EXPECT_TRUE(failsWith("header", [] { parseContents(packed(Header{.size = Size{0, 1}}), ""); }));
}

TEST(Player, StartsEachFrameAfreshAndWarnsOnceOfADifference) {
    Player player(parse(fileOf(4)));
    testing::internal::CaptureStderr();
    EXPECT_TRUE(player.beginFrame());
    EXPECT_TRUE(player.beginFrame());
    EXPECT_EQ(player.take("x"), "a");
    EXPECT_EQ(player.take("x"), "b");
    EXPECT_EQ(player.take("x"), std::nullopt);
    EXPECT_TRUE(player.beginFrame());
    EXPECT_FALSE(player.beginFrame());
    const std::string warnings = testing::internal::GetCapturedStderr();
    EXPECT_NE(warnings.find("in frame 1: the game asks for \"x\" less often"), std::string::npos) << warnings;
    EXPECT_EQ(warnings.find('\n') + 1, warnings.size());
}

TEST(Packing, GivesBackEachTypeAndRefusesWhatIsNotOne) {
    using Nested = std::vector<std::optional<std::string>>;
    const Nested nested = {std::nullopt, "", std::string(300, '\0')};
    EXPECT_EQ(unpacked<Nested>(packed(nested)), nested);
    for (const int number : {0, -1, 128, INT32_MIN, INT32_MAX}) EXPECT_EQ(unpacked<int>(packed(number)), number);
    EXPECT_EQ(unpacked<double>(packed(0.1)), 0.1);

    EXPECT_FALSE(unpacked<double>(packed(double(NAN))));
    EXPECT_FALSE(unpacked<bool>(packed(2)));
    EXPECT_FALSE(unpacked<int>(packed(std::int64_t{1} << 40)));
    EXPECT_FALSE(unpacked<int>(packed(1) + "x"));
    EXPECT_FALSE(unpacked<Nested>(packed(std::uint64_t{1} << 60)));
    EXPECT_FALSE(unpacked<std::string>(packed(9) + "short"));
}

}  // namespace corsac::replay
