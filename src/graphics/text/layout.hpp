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

// Breaks text into lines and orders their glyphs.
class Typesetter {
public:
    explicit Typesetter(Reuse reuse = Reuse::WordsAndPairs) : shaper_(reuse) {}

    // Lines are wrapped to `width` ems, which may be infinite. The result lasts until the next call.
    Layout layOut(std::string_view utf8, Faces faces, float width);

private:
    void addParagraph(float width);
    std::size_t lineEnd(std::span<const ShapedGlyph> glyphs, float width) const;
    void addLine(std::span<ShapedGlyph> glyphs, bool hyphenated);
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
};

}  // namespace corsac::text
