#pragma once

// Text of several fonts, sizes and colours, and where each of its characters is.

#include "text/font.hpp"

namespace corsac::text {

inline constexpr std::size_t maxSpans = 1 << 16;

// Lengths are in the caller's units, except in the glyphs and details.
struct RichLayout {
    struct Row {
        double width = 0;
        double baseline = 0, ascent = 0, descent = 0;  // the first is down from the block's top
    };
    // Glyphs of one span on one line. They are in its ems, and name the faces of its font.
    struct Run {
        std::uint32_t row = 0, span = 0;
        std::uint32_t firstGlyph = 0, glyphCount = 0;
    };

    std::vector<Row> rows;
    std::vector<Run> runs;
    std::vector<PlacedGlyph> glyphs;
    std::vector<std::uint32_t> ordinals;  // of each glyph's TextCharacter
    std::vector<PlacedCharacter> characters;
    std::size_t byteCount = 0;
    double size = 0;  // of the ems of `characters`
    double height = 0;
};

// The font and the size that a span has in text of the font `base`.
Font& fontOf(const TextSpan& span, Font& base, const char* call);
double sizeOf(const TextSpan& span, const Font& base, const TextOptions& options);

// It is remembered, and lasts until the next call.
const RichLayout& typesetRich(Font& base, std::span<const TextSpan> spans, const TextOptions& options,
                              const char* call);

}  // namespace corsac::text
