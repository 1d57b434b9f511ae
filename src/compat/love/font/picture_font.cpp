// Image fonts and BMFonts. Lua reads their layout, in lua/love/font/pictures.lua.

#include "base/fail.hpp"
#include "love/font/rasterizer.hpp"
#include "love/numbers.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace corsac::love {

namespace {

class PictureSource final : public GlyphSource {
public:
    explicit PictureSource(PictureFont font) : pages_(std::move(font.pages)), isStrip_(font.isStrip) {
        metrics = {.height = font.height, .ascent = font.ascent, .glyphCount = font.glyphCount};
        dpiScale = narrowed(font.dpiScale);
        for (const PictureGlyph& glyph : font.glyphs) {
            const PicturePage& page = pages_.at(glyph.page);
            if (std::min({glyph.x, glyph.y, glyph.width, glyph.height}) < 0 || glyph.width > page.width - glyph.x ||
                (std::int64_t{glyph.y} + glyph.height) * page.width > std::ssize(page.pixels) / 4)
                fail("Invalid coordinates for BMFont character {}.", glyph.code);
            glyphs_[static_cast<char32_t>(glyph.code)] = glyph;
        }
        for (const auto& [left, right, amount] : font.kernings)
            kernings_[{static_cast<char32_t>(left), static_cast<char32_t>(right)}] = amount;
        hasKerning = !kernings_.empty();
    }

    bool has(char32_t code) const override { return glyphs_.contains(code); }

    int kerning(char32_t left, char32_t right) const override {
        const auto found = kernings_.find({left, right});
        return found == kernings_.end() ? 0 : found->second;
    }

    GlyphPicture glyph(char32_t code) const override {
        const auto found = glyphs_.find(code);
        if (found == glyphs_.end()) return {.height = isStrip_ ? metrics.height : 0};
        const PictureGlyph& cell = found->second;
        const PicturePage& page = pages_[cell.page];
        const std::string_view pixels = page.pixels;
        GlyphPicture picture{cell.width, cell.height, cell.advance, cell.bearingX, cell.bearingY};
        picture.pixels.resize(std::size_t{4} * cell.width * cell.height);
        auto out = picture.pixels.begin();
        for (std::size_t y = 0; y < static_cast<std::size_t>(cell.height); ++y)
            for (int x = 0; x < cell.width; ++x, out += 4) {
                const std::string_view pixel = pixels.substr(4 * ((cell.y + y) * page.width + cell.x + x), 4);
                if (!isStrip_ || !pixels.starts_with(pixel)) std::ranges::copy(pixel, out);
            }
        return picture;
    }

private:
    std::vector<PicturePage> pages_;
    bool isStrip_;
    std::unordered_map<char32_t, PictureGlyph> glyphs_;
    std::map<std::pair<char32_t, char32_t>, int> kernings_;
};

}  // namespace

Rasterizer pictureRasterizer(PictureFont font) { return {std::make_shared<PictureSource>(std::move(font))}; }

}  // namespace corsac::love
