#pragma once

// Fonts whose glyphs are parts of pictures. Lengths are in pixels. Errors start with `context`.

#include "text/face.hpp"

#include <corsac/font.hpp>

#include <functional>
#include <unordered_map>

namespace corsac::text {

struct BitmapFont {
    static constexpr int maxSize = 1000, maxPages = 256, maxPageSide = 16384;
    static constexpr std::size_t maxGlyphs = 65535, maxKernings = 1 << 20, maxFileBytes = 64 << 20, maxPixels = 1 << 26;

    struct Glyph {
        int x = 0, y = 0, width = 0, height = 0;  // on its page
        int left = 0, top = 0;                    // from the pen, and down from the line's top
        float advance = 0;
        int page = 0;
        int channel = -1;  // that alone holds it, as coverage, where each has other glyphs
    };

    std::uint16_t glyphFor(char32_t character) const {
        const auto found = numbers.find(character);
        return found == numbers.end() ? 0 : found->second;
    }
    static std::uint64_t pairOf(char32_t first, char32_t second) { return std::uint64_t{first} << 32 | second; }
    float kerningOf(char32_t first, char32_t second) const {
        const auto found = kernings.find(pairOf(first, second));
        return found == kernings.end() ? 0 : found->second;
    }

    int size = 0, lineHeight = 0, base = 0;
    std::vector<Glyph> glyphs{1};  // the first stands for a missing character
    std::unordered_map<char32_t, std::uint16_t> numbers;
    std::unordered_map<std::uint64_t, float> kernings;
    std::vector<Pixels> pages;  // premultiplied
};

// By how it starts.
bool isBmFont(std::string_view bytes);
// `loadPage` is given a page's name as the file has it, and how many pixels the font may still take.
BitmapFont readBmFont(std::string_view bytes, const std::string& context,
                      const std::function<Pixels(const std::string& name, std::size_t pixelsLeft)>& loadPage);

BitmapFont cutImageFont(Pixels picture, std::string_view characters, const ImageFontOptions& options,
                        const std::string& context);

void premultiply(Pixels& picture);
// As Face::rasterize, at `scale` times the font's own size.
void cutGlyph(const BitmapFont& font, std::uint32_t glyph, float scale, Rendering rendering, int maxSide,
              GlyphBitmap& bitmap);

}  // namespace corsac::text
