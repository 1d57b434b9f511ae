#include "text/placement.hpp"

#include "support/expect.hpp"

#include <cmath>
#include <fstream>
#include <random>
#include <set>
#include <sstream>

namespace corsac::text {

namespace {

std::string systemFont(const std::string& name) {
    std::ostringstream bytes;
    bytes << std::ifstream("/usr/share/fonts/truetype/" + name, std::ios::binary).rdbuf();
    return bytes.str();
}

corsac::Font fontOf(std::shared_ptr<Face> face = Face::builtIn()[0]) {
    return corsac::Font(std::make_shared<Font>(std::move(face), 10, Filter::Linear, "test"));
}

corsac::Font noto(const std::string& name) {
    return fontOf(std::make_shared<Face>(systemFont("noto/" + name + ".ttf"), 0, name));
}

Layout layOut(const corsac::Font& font, std::string_view text, const TextOptions& options = {}) {
    return font.data()->typeset(text, options, "test").layout;
}

// Reads the glyphs back as characters, left to right: "|" between lines, and "?" for one that is not a plain letter.
std::u32string spell(std::string_view text, const TextOptions& options = {}) {
    const corsac::Font font = fontOf();
    const Layout layout = layOut(font, text, options);
    std::u32string spelt;
    const PlacedGlyph* glyph = layout.glyphs.data();
    for (const Line& line : layout.lines) {
        for (std::uint32_t i = 0; i < line.glyphCount; ++i, ++glyph) {
            const Face& face = *font.data()->faces()[glyph->face];
            char32_t c = ' ';
            while (c < 0x600 && face.glyphFor(c) != glyph->glyph) ++c;
            spelt += face.glyphFor(0xFFFD) == glyph->glyph ? 0xFFFD : c < 0x600 ? c : '?';
        }
        spelt += '|';
    }
    spelt.pop_back();
    return spelt;
}

double widthOf(std::string_view text) { return fontOf().measure(text).width; }

}  // namespace

TEST(Layout, SplitsAtEveryKindOfNewline) {
    EXPECT_EQ(spell("a\nb\r\nc\rd\u2028e\n\n"), U"a|b|c|d|e||");
    EXPECT_EQ(spell(""), U"");
}

TEST(Layout, ShowsInvalidBytesAndHidesControls) {
    EXPECT_EQ(spell("a\xFFz\xC3"), U"a\uFFFDz\uFFFD");
    EXPECT_EQ(spell(std::string_view("\uFEFFa\0\x1Bz", 7)), U"az");
    EXPECT_EQ(widthOf("\uFEFFa\x01z"), widthOf("az"));
}

TEST(Layout, KernsAndLigates) {
    const corsac::Font font = noto("NotoSans-Regular");
    EXPECT_LT(font.measure("AV").width, font.measure("A").width + font.measure("V").width - 0.2);
    EXPECT_EQ(layOut(font, "fi").glyphs.size(), 1);
    EXPECT_EQ(spell("e\u0301"), U"é");
}

TEST(Layout, OrdersMixedDirections) {
    EXPECT_EQ(spell("ab \u05D0\u05D1 12 \u05D2 cd"), U"ab\u05D212\u05D1\u05D0cd");
    EXPECT_EQ(spell("\u05D0 (\u05D1) ab!"), U"!ab(\u05D1)\u05D0");
}

TEST(Layout, WrapsRightToLeftTextInReadingOrder) {
    EXPECT_EQ(spell("\u05D0\u05D1 \u05D2\u05D3", {.width = 15}), U"\u05D1\u05D0|\u05D3\u05D2");
}

TEST(Layout, JoinsArabic) {
    const corsac::Font font = fontOf();
    const PlacedGlyph alone = layOut(font, "\u0628").glyphs[0];
    const Layout joined = layOut(font, "\u0628\u0628\u0628");
    ASSERT_EQ(joined.glyphs.size(), 3);
    for (const PlacedGlyph& glyph : joined.glyphs) EXPECT_NE(glyph.glyph, alone.glyph);
    EXPECT_NE(joined.glyphs[0].glyph, joined.glyphs[2].glyph);
}

TEST(Layout, FallsBackInOrderWithTheDefaultFontLast) {
    corsac::Font font = noto("NotoSansHebrew-Regular");
    EXPECT_EQ(layOut(font, "\u0915").glyphs[0].glyph, 0);
    const corsac::Font fallbacks[] = {noto("NotoSansDevanagari-Regular"), noto("NotoColorEmoji")};
    font.setFallbacks(fallbacks);
    EXPECT_EQ(layOut(font, "\u05D0").glyphs[0].face, 0);
    EXPECT_EQ(layOut(font, "\u0915").glyphs[0].face, 1);
    EXPECT_EQ(font.data()->faces()[layOut(font, "a").glyphs[0].face], Face::builtIn()[0]);
    EXPECT_EQ(layOut(font, "\U0001F469\U0001F3FD\u200D\U0001F680").glyphs.size(), 1);
    EXPECT_EQ(layOut(font, "1\uFE0F\u20E3").glyphs[0].face, 2);
}

TEST(Layout, WrapsAtBreakOpportunities) {
    const double width = widthOf("one two");
    EXPECT_EQ(spell("one two   one two", {.width = width}), U"onetwo|onetwo");
    EXPECT_EQ(fontOf().measure("one two   one two  ", {.width = width}).width, width);
    EXPECT_EQ(spell("one two", {.width = width - 0.1}), U"one|two");
    EXPECT_EQ(spell("one-two", {.width = width - 1}), U"one-|two");
    EXPECT_EQ(spell("a one, two", {.width = widthOf("a one")}), U"a|one,|two");
    EXPECT_EQ(spell("a b\u00A0c", {.width = widthOf("a b ")}).substr(0, 3), U"a|b");
}

TEST(LineBreaks, AreThoseOfTheWholeParagraph) {
    const std::u32string_view letters =
        U"aaabZéÿяλب      ,.-/()\"'!?$%12\t\u00AD\u00A0\u0301\u200B\u2014\u05D0\u65E5\u3002";
    std::mt19937 random(1);
    LineBreaks breaks, whole;
    for (int round = 0; round < 5000; ++round) {
        std::u32string text(1 + random() % 16, ' ');
        for (char32_t& letter : text) letter = letters[random() % letters.size()];
        breaks.find(text);
        // An Armenian letter breaks as these do, but takes no short cut.
        std::u32string armenian = text;
        std::ranges::replace_if(
            armenian, [&](char32_t c) { return letters.find(c) < letters.find(' '); }, U'\u0561');
        whole.find(armenian);
        for (std::size_t i = 0; i + 1 < text.size(); ++i)
            ASSERT_EQ(breaks.isAllowedAfter(i), whole.isAllowedAfter(i)) << testing::PrintToString(text) << i;
    }
}

TEST(Layout, ShowsASoftHyphenOnlyAtABreak) {
    EXPECT_EQ(spell("one\u00ADtwo"), U"onetwo");
    EXPECT_EQ(spell("one\u00ADtwo", {.width = widthOf("onet")}), U"one-|two");
}

TEST(Layout, BreaksLongWordsBetweenClusters) {
    EXPECT_EQ(spell("mmmmm", {.width = widthOf("mm")}), U"mm|mm|m");
    EXPECT_EQ(fontOf().measure("x\u0323\u0302y", {.width = 0}).lines, 2);
}

TEST(Layout, MovesTabsToStops) {
    EXPECT_NEAR(widthOf("a\tb"), widthOf("0000b"), 1e-4);
    EXPECT_NEAR(widthOf("0000\tb"), widthOf("00000000b"), 1e-4);
}

TEST(Layout, KeepsEveryGlyphAndFitsRandomText) {
    const char* pieces[] = {"a", "word", " ",      "\t",     "\n",     "\u05D0", "\u0628", "\u0301", "(",
                            ")", "1",    "\u202E", "\u2067", "\u2069", "\u200D", "\xE2",   "-",      "\U0001F600"};
    const corsac::Font font = fontOf();
    std::mt19937 random(4);
    for (int round = 0; round < 500; ++round) {
        std::string text;
        for (int i = 0; i < 30; ++i) text += pieces[random() % std::size(pieces)];
        const std::size_t glyphs = layOut(font, text).glyphs.size();
        ASSERT_EQ(layOut(font, text, {.width = 40}).glyphs.size(), glyphs) << text;
        ASSERT_LE(font.measure(text, {.width = 40}).width, 40.01) << text;
    }
}

TEST(LayoutCache, DoesNotShapeAnUnchangedStringAgain) {
    const corsac::Font font = fontOf();
    font.measure("Score");
    font.measure("Score", {.size = 40, .align = Align::Right, .lineHeight = 2});
    EXPECT_EQ(font.data()->shapedCount(), 1);
    font.measure("Scores");
    EXPECT_EQ(font.data()->shapedCount(), 2);
}

TEST(LayoutCache, NumbersShareALayoutAndComeOutAsIfShaped) {
    // The third names digits in its substitutions, and the last has them in several widths.
    for (const auto& [face, shares] :
         {std::pair{Face::builtIn()[0], true},
          {Face::builtIn()[1], true},
          {std::make_shared<Face>(systemFont("noto/NotoSans-Regular.ttf"), 0, "test"), false},
          {std::make_shared<Face>(systemFont("../opentype/urw-base35/D050000L.otf"), 0, "test"), false}}) {
        const corsac::Font font = fontOf(face);
        font.measure("Score 120");
        font.measure("Score 957");
        EXPECT_EQ(font.data()->shapedCount(), shares ? 1 : 2) << "face " << face->id();

        std::mt19937 random(4);
        const std::string_view letters = "0123456789011 .,:/-fiATx\n";
        Typesetter typesetter;
        for (int i = 0; i < 200; ++i) {
            std::string text(1 + random() % 16, ' ');
            for (char& letter : text) letter = letters[random() % letters.size()];
            const Layout got = font.data()->typeset(text, {.width = 40}, "test").layout;
            const Layout shaped = typesetter.layOut(text, font.data()->faces(), 4);
            const auto parts = [](const PlacedGlyph& glyph) { return std::tuple(glyph.x, glyph.y, glyph.glyph); };
            ASSERT_TRUE(std::ranges::equal(got.glyphs, shaped.glyphs, {}, parts, parts)) << text;
        }
    }
}

TEST(LayoutCache, StaysBoundedAndKeepsWhatIsInUse) {
    const corsac::Font font = fontOf();
    const double width = font.measure("kept").width;
    constexpr int churn = 1200;
    for (int i = 0; i < churn; ++i) {
        font.measure(std::string(1000, 'x') + "é" + std::to_string(i));
        ASSERT_EQ(font.measure("kept").width, width);
    }
    EXPECT_EQ(font.data()->shapedCount(), churn + 1);
    EXPECT_LT(font.data()->cacheBytes(), LayoutCache::generationBytes * 2.1);
}

TEST(Placement, SharesFewSizesAcrossAZoomAndStaysNearTheTrueOne) {
    std::set<float> sizes;
    for (int step = 0; step < 1000; ++step) {
        const double scale = 2 + step * 0.002;
        const float size = place({{scale, 0}, {0, scale}, 10})->strike.size;
        EXPECT_NEAR(size / (10 * scale), 1, 0.016);
        sizes.insert(size);
    }
    EXPECT_LE(sizes.size(), 33);
    EXPECT_EQ(place({{1e6, 0}, {0, 1e6}, 10})->strike.size, maxRasterSize);
    EXPECT_FALSE(place({.size = 10}));
}

TEST(Face, RefusesWhatIsNotAFont) {
    const std::string font = systemFont("noto/NotoSansHebrew-Regular.ttf");
    EXPECT_TRUE(failsWith("not a TrueType", [] { Face("", 0, "x"); }));
    EXPECT_TRUE(failsWith("not a TrueType", [] { Face("some words, and no font", 0, "x"); }));
    EXPECT_TRUE(failsWith("cut short", [&] { Face(font.substr(0, font.size() / 8), 0, "x"); }));
    EXPECT_TRUE(failsWith("holds 1 font;", [&] { Face(font, 1, "x"); }));
}

TEST(Face, ReadsEachFontOfACollection) {
    const auto word = [](std::size_t n) { return std::string{char(n >> 24), char(n >> 16), char(n >> 8), char(n)}; };
    const std::string fonts[] = {systemFont("noto/NotoSansHebrew-Regular.ttf"),
                                 systemFont("noto/NotoSansArabic-Regular.ttf")};
    std::string collection = "ttcf" + word(0x10000) + word(2) + word(20) + word(20 + fonts[0].size());
    for (std::string font : fonts) {
        for (int table = 0; table < font[5]; ++table) {
            std::size_t offset = 0;
            for (const char byte : font.substr(20 + table * 16, 4)) offset = offset << 8 | std::uint8_t(byte);
            font.replace(20 + table * 16, 4, word(offset + collection.size()));
        }
        collection += font;
    }
    EXPECT_TRUE(Face(collection, 0, "x").has(0x5D0));
    EXPECT_FALSE(Face(collection, 1, "x").has(0x5D0));
    EXPECT_TRUE(Face(collection, 1, "x").has(0x628));
}

TEST(Face, SurvivesDamagedTables) {
    const std::string whole = systemFont("noto/NotoSansHebrew-Regular.ttf");
    std::mt19937 random(1);
    int opened = 0;
    for (int round = 0; round < 40; ++round) {
        std::string bytes = whole;
        for (int i = 0; i < 100; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
        try {
            const corsac::Font font = fontOf(std::make_shared<Face>(bytes, 0, "x"));
            GlyphBitmap bitmap;
            for (const PlacedGlyph& glyph : layOut(font, "\u05E9\u05B8\u05DC\u05D5\u05DD", {.width = 20}).glyphs) {
                font.data()->faces()[glyph.face]->rasterize(glyph.glyph, 20, 0, Rendering::Hinted, 100, bitmap);
                EXPECT_LE(std::max(bitmap.width, bitmap.height), 100);
            }
            ++opened;
        } catch (const Error&) {
            continue;
        }
    }
    EXPECT_GT(opened, 10);
}

}  // namespace corsac::text
