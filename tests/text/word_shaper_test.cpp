#include "text/shaper.hpp"

#include <fribidi.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

namespace corsac::text {

namespace {

// Each paragraph is made of pieces from one list, and of the common ones.
const std::vector<std::vector<std::u32string_view>> scripts{
    {U"A",      U"V",  U"T",  U"Y",  U"W", U"P", U"L",        U"e",  U"a", U"o", U"r",
     U"y",      U"j",  U"f",  U"ff", U"i", U"l", U"t",        U"é",  U"ï", U"ß", U"æ",
     U"office", U"Th", U"st", U"1",  U"2", U"7", U"1\u20442", U"->", U"’", U"—", U"\u00AD"},
    {U"Г", U"А", U"У", U"Т", U"д", U"л", U"й", U"о", U"Α", U"Υ", U"λ", U"ά", U"ς", U"a", U"4"},
    {U"ب", U"ل", U"ا", U"لا", U"م", U"ر", U"الله", U"\u064E", U"\u0651", U"ـ", U"1", U"א", U"ל", U"\u05B8", U"a"},
    {U"क", U"र", U"ष", U"क्", U"कि", U"षं", U"र्क", U"\u093F", U"\u094D", U"\u0902", U"ก", U"\u0E33", U"\u0E49", U"ป"},
    {U"日", U"本", U"語", U"剣", U"骨",     U"の", U"は", U"か", U"\u3099", U"ア",       U"ト", U"ノ", U"ー",
     U"、", U"。", U"「", U"」", U"\uFE00", U"—",  U"1",  U"A",  U"V",      U"1\u20442", U"한", U"7"},
};
const std::vector<std::u32string_view> common{U" ", U" ", U" ",  U" ",  U" ",      U" ",      U" ",     U".",
                                              U",", U"(", U"\"", U"\t", U"\u0301", U"\u200D", U"\u200C"};

std::vector<std::shared_ptr<Face>> facesOf(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return {std::make_shared<Face>(bytes.str(), 0, path.string()), Face::builtIn()[1]};
}

void expectSameAsWhole(Faces faces, const std::vector<std::u32string>& texts) {
    Shaper reusing(Reuse::WordsAndPairs), whole(Reuse::Nothing);
    const auto parts = [](const ShapedGlyph& g) {
        return std::tuple(g.glyph, g.advance, g.offsetX, g.offsetY, g.cluster, g.face, g.level);
    };
    for (const std::u32string& text : texts) {
        const std::span<const ShapedGlyph> got = reusing.shape(text, faces), wanted = whole.shape(text, faces);
        for (std::size_t i = 0; i < std::min(got.size(), wanted.size()); ++i)
            ASSERT_EQ(parts(got[i]), parts(wanted[i]))
                << testing::PrintToString(text.substr(std::max(got[i].cluster, 5U) - 5, 12));
        ASSERT_EQ(got.size(), wanted.size());
    }
}

std::vector<std::u32string> randomTexts(const std::vector<std::u32string_view>& pieces, int count) {
    std::mt19937 random(1);
    std::vector<std::u32string> texts(count);
    for (std::u32string& text : texts) {
        // The first is long enough to end the warm-up.
        const std::size_t length = &text == texts.data() ? 8 * WordShaper::warmUp : 1 + random() % 30;
        while (text.size() < length)
            text += random() % 3 ? pieces[random() % pieces.size()] : common[random() % common.size()];
    }
    return texts;
}

void expectSameAsWhole(const std::filesystem::path& path, int rounds) {
    SCOPED_TRACE(path.string());
    const std::vector<std::shared_ptr<Face>> faces = facesOf(path);
    for (const auto& pieces : scripts)
        if (faces[0]->has(pieces.front()[0]) || faces[0]->has(pieces.back()[0]))
            expectSameAsWhole(faces, randomTexts(pieces, rounds));
}

}  // namespace

TEST(WordShaper, GivesWhatShapingWholeGives) {
    for (const char* name : {"truetype/open-sans/OpenSans-Regular.ttf", "truetype/dejavu/DejaVuSans.ttf",
                             "truetype/noto/NotoSans-Regular.ttf", "truetype/noto/NotoNaskhArabic-Regular.ttf",
                             "truetype/noto/NotoSansDevanagari-Regular.ttf", "truetype/noto/NotoSansThai-Regular.ttf",
                             "opentype/urw-base35/P052-Italic.otf"})
        expectSameAsWhole(std::filesystem::path("/usr/share/fonts") / name, 500);
}

// The default font has the spaces and its fallback the letters, so each word is a run with neighbours.
TEST(WordShaper, GivesWhatShapingWholeGivesInAFallback) {
    for (const auto& pieces : scripts) expectSameAsWhole(Face::builtIn(), randomTexts(pieces, 300));
}

// Whether HarfBuzz gives a stray mark its dotted circle depends on the count of syllables since the last one.
TEST(WordShaper, TreatsStrayMarksAsShapingWholeDoes) {
    std::vector<std::u32string> texts{std::u32string(2 * WordShaper::warmUp, U'क')};
    for (int between = 0; between < 40; ++between)
        texts.push_back(U"क \u093F\u093F. " + std::u32string(between, U'क') + U" .\u093F क");
    expectSameAsWhole(facesOf("/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf"), texts);
}

TEST(Shaper, GivesRightToLeftTextTheLevelsThatFriBidiDoes) {
    const std::vector<std::u32string_view> pieces{U"ب", U"א", U"لا", U"\u064E", U")",
                                                  U"!", U"%", U"-",  U"\u200F", U"٣"};
    Shaper shaper(Reuse::WordsAndPairs);
    for (std::u32string text : randomTexts(pieces, 2000)) {
        text = U"א" + text.substr(0, 12);
        std::vector<FriBidiLevel> levels(text.size());
        FriBidiParType direction = FRIBIDI_PAR_ON;
        ASSERT_TRUE(fribidi_log2vis(reinterpret_cast<const FriBidiChar*>(text.data()), int(text.size()), &direction,
                                    nullptr, nullptr, nullptr, levels.data()));
        for (const ShapedGlyph& glyph : shaper.shape(text, Face::builtIn()))
            ASSERT_EQ(glyph.level, levels[glyph.cluster]) << testing::PrintToString(text);
    }
}

// It depends on the machine, so it runs only with --gtest_also_run_disabled_tests.
TEST(WordShaper, DISABLED_GivesWhatShapingWholeGivesInEveryInstalledFont) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator("/usr/share/fonts"))
        if (const auto type = entry.path().extension(); type == ".ttf" || type == ".otf" || type == ".ttc")
            expectSameAsWhole(entry.path(), 300);
}

}  // namespace corsac::text
