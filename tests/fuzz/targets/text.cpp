#include "fuzz/targets.hpp"

#include "text/bitmap_font.hpp"
#include "text/font.hpp"

namespace corsac::fuzz {

namespace {

void checkCharacters(const Font& font, const std::vector<TextSpan>& spans) {
    const TextOptions options{.width = 60};
    std::size_t bytes = 0, covered = 0;
    for (const TextSpan& span : spans) bytes += span.text.size();
    const int lines = font.measure(spans, options).lines;
    int line = 1;
    for (const TextCharacter& character : font.characters(spans, options)) {
        require(character.start == covered && character.size > 0, "characters follow each other");
        require(character.line >= line && character.line <= lines, "a character is on a line, in order");
        require(std::isfinite(character.x + character.y + character.width), "a character has a place");
        covered += character.size;
        line = character.line;
    }
    require(covered == bytes, "the characters cover the text");
    require(font.caretAt(spans, 30, 20, options) <= bytes, "a caret is in the text");
}

}  // namespace

void bmfont(std::string_view bytes) {
    const auto page = [](const std::string& /*name*/, std::size_t /*pixelsLeft*/) {
        return Pixels{16, 8, std::vector<std::uint8_t>(std::size_t{4} * 16 * 8, 200)};
    };
    const auto face = std::make_shared<text::Face>(text::readBmFont(bytes, "input", page));
    text::GlyphBitmap bitmap;
    for (std::size_t glyph = 0; glyph < std::min<std::size_t>(face->bitmap()->glyphs.size(), 16); ++glyph) {
        face->rasterizeOutline(glyph, 12, 0, text::Rendering::Smooth, 2, 64, bitmap);
        require(bitmap.width == 0 || bitmap.rgba.size() == std::size_t{4} * bitmap.width * bitmap.height,
                "a glyph is whole");
    }
    checkCharacters(Font(std::make_shared<text::Font>(face, 12, Filter::Linear, "input")), {{"AB A\tB\nA-B"}});
}

void markup(std::string_view bytes) {
    static const Font font = text::defaultFont(16, "input"), large = text::defaultFont(30, "input");
    checkCharacters(font, text::markup(bytes, {{"a", "[/]{a}"}}, {{"b", {.font = large}}}));
}

}  // namespace corsac::fuzz
