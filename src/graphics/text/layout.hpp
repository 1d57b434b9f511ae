#pragma once

#include "text/line_breaks.hpp"
#include "text/shaper.hpp"

namespace corsac::text {

// Layouts are in ems, so one serves every size, alignment and line height.

struct PlacedGlyph {
    float x = 0, y = 0;  // rightwards from the line's left end, and upwards from its baseline
    std::uint16_t glyph = 0;
    std::uint8_t face = 0;
};

struct Line {
    std::uint32_t glyphCount = 0;
    float width = 0;
};

struct Layout {
    std::span<const Line> lines;          // at least one
    std::span<const PlacedGlyph> glyphs;  // line after line, left to right, without the blanks
};

inline bool endsParagraph(char32_t c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; }

// Where a character is. Those that share glyphs, as a ligature's do, have an equal part each.
struct PlacedCharacter {
    std::uint32_t start = 0;  // of its bytes
    std::uint32_t line = 0;
    float x = 0, width = 0;
    bool rightToLeft = false;
    bool continues = false;  // the one before it, as an accent does; it then has no width
};

// What a Layout leaves out.
struct Details {
    std::vector<PlacedCharacter> characters;  // one for each code point
    std::vector<std::uint32_t> ofGlyphs;      // the first character of each of the layout's glyphs
};

// A Styled that lasts up to a byte of the text. There, a ligature is parted even if the next does not start a run.
struct StyledRange {
    std::size_t end = 0;
    Styled style;
};

// Breaks text into lines and orders their glyphs.
class Typesetter {
public:
    explicit Typesetter(Reuse reuse = Reuse::WordsAndPairs) : shaper_(reuse) {}

    // Lines are wrapped to `width` ems, which may be infinite. The result lasts until the next call.
    Layout layOut(std::string_view utf8, Faces faces, float width);
    // The same for text that the ranges cover. Lengths are in ems of a scale of 1.
    Layout layOut(std::string_view utf8, Faces faces, float width, std::span<const StyledRange> ranges,
                  Details& details);

private:
    Layout layOut(std::span<const char32_t> text, bool hasTabs, Faces faces, float width);
    void addParagraph(float width);
    std::size_t lineEnd(std::span<const ShapedGlyph> glyphs, float width) const;
    void addLine(std::span<ShapedGlyph> glyphs, bool hyphenated);
    ShapedGlyph hyphenAfter(std::size_t character) const;
    // These are in details.cpp.
    std::span<ShapedGlyph> shapeStyled();
    void noteLine(std::span<const ShapedGlyph> glyphs, float pen);
    void noteParagraphEnd();
    inline float advance(const ShapedGlyph& glyph, float pen) const;
    float tabAdvance(float pen) const;
    inline bool isBlank(const ShapedGlyph& glyph) const;

    Shaper shaper_;
    Faces faces_;
    std::span<const char32_t> paragraph_;
    LineBreaks breaks_;
    std::vector<Line> lines_;
    std::vector<PlacedGlyph> glyphs_;  // and spare room
    std::size_t glyphCount_ = 0;
    bool hasTabs_ = false;

    Details* details_ = nullptr;  // null unless the text has ranges
    std::size_t paragraphStart_ = 0;
    std::vector<Styled> styles_;        // of each character
    std::vector<std::uint32_t> edges_;  // the characters that start a range
    std::vector<bool> startsCluster_;   // of each character, once its glyphs are on a line
};

}  // namespace corsac::text
