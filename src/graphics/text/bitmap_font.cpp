#include "text/bitmap_font.hpp"

#include "base/fail.hpp"
#include "text/glyph_bitmap.hpp"
#include "text/run_shaper.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace corsac::text {

namespace {

// The runs of the top row that do not have the first pixel's colour. That colour then becomes clear everywhere.
std::vector<BitmapFont::Glyph> cellsOfRow(Pixels& picture) {
    const std::array separator = {picture.rgba[0], picture.rgba[1], picture.rgba[2], picture.rgba[3]};
    const auto separates = [&](std::size_t pixel) {
        return std::equal(separator.begin(), separator.end(), &picture.rgba[4 * pixel]);
    };
    std::vector<BitmapFont::Glyph> cells;
    for (int x = 1; x < picture.width; ++x) {
        if (separates(x)) continue;
        if (separates(x - 1)) cells.push_back({.x = x, .height = picture.height});
        ++cells.back().width;
    }
    for (std::size_t pixel = 0; pixel < picture.rgba.size() / 4; ++pixel)
        if (separates(pixel)) picture.rgba[4 * pixel + 3] = 0;
    return cells;
}

std::vector<BitmapFont::Glyph> cellsOfGrid(const Pixels& picture, int width, int height, std::size_t wanted) {
    std::vector<BitmapFont::Glyph> cells;
    for (int y = 0; y + height <= picture.height; y += height)
        for (int x = 0; x + width <= picture.width && cells.size() < wanted; x += width)
            cells.push_back({x, y, width, height});
    return cells;
}

}  // namespace

void premultiply(Pixels& picture) {
    for (std::size_t i = 0; i < picture.rgba.size(); i += 4)
        for (std::size_t channel = i; channel < i + 3; ++channel)
            picture.rgba[channel] =
                static_cast<std::uint8_t>((picture.rgba[channel] * picture.rgba[i + 3] + 127) / 255);
}

BitmapFont cutImageFont(Pixels picture, std::string_view characters, const ImageFontOptions& options,
                        const std::string& context) {
    const bool isGrid = options.cellWidth != 0 || options.cellHeight != 0;
    const int height = isGrid ? options.cellHeight : picture.height;
    if (isGrid &&
        (std::min(options.cellWidth, height) < 1 || options.cellWidth > picture.width || height > picture.height))
        fail("{}: a cell is {}x{}, and the picture {}x{}; pass a cellWidth and a cellHeight that fit in it", context,
             options.cellWidth, height, picture.width, picture.height);
    if (height > BitmapFont::maxSize)
        fail("{}: its glyphs are {} pixels high, over the limit of {}; for a grid, pass cellWidth and cellHeight",
             context, height, BitmapFont::maxSize);
    if (options.spacing < -BitmapFont::maxSize || options.spacing > BitmapFont::maxSize)
        fail("{}: spacing is {}; pass pixels from -{} to {}", context, options.spacing, BitmapFont::maxSize,
             BitmapFont::maxSize);
    const int base = options.baseline.value_or(height);
    if (base < 0 || base > height)
        fail("{}: baseline is {}; pass pixels from 0 to the glyphs' height, {}", context, base, height);

    std::vector<char32_t> decoded(characters.size());
    decoded.resize(RunShaper().decode(characters, decoded.data()));
    if (decoded.empty() || decoded.size() > BitmapFont::maxGlyphs)
        fail("{}: there are {} characters; pass 1 to {}, in the picture's order", context, decoded.size(),
             BitmapFont::maxGlyphs);
    std::vector<BitmapFont::Glyph> cells =
        isGrid ? cellsOfGrid(picture, options.cellWidth, height, decoded.size()) : cellsOfRow(picture);
    if (cells.size() < decoded.size())
        fail("{}: the picture has {} glyphs for {} characters; {}", context, cells.size(), decoded.size(),
             isGrid ? "check the size of a cell"
                    : "put a column of its top left pixel's colour before each, or pass cellWidth and cellHeight");

    BitmapFont font{.size = height, .lineHeight = height, .base = base};
    for (std::size_t i = 0; i < decoded.size(); ++i) {
        cells[i].advance = static_cast<float>(std::max(cells[i].width + options.spacing, 0));
        // A character that fills unused cells is listed several times.
        font.numbers.emplace(decoded[i], font.glyphs.size());
        font.glyphs.push_back(cells[i]);
    }
    premultiply(picture);
    font.pages.push_back(std::move(picture));
    return font;
}

void cutGlyph(const BitmapFont& font, std::uint32_t glyph, float scale, Rendering rendering, int maxSide,
              GlyphBitmap& bitmap) {
    const BitmapFont::Glyph& cell = font.glyphs[glyph];
    if (cell.width == 0 || cell.height == 0) return;
    if (const float side = std::round(static_cast<float>(std::max(cell.width, cell.height)) * scale);
        side > static_cast<float>(maxSide)) {
        bitmap.refusedSide = side;
        return;
    }
    const Pixels& page = font.pages[cell.page];
    bitmap = {cell.width, cell.height, cell.left, font.base - cell.top, false, 0, std::move(bitmap.rgba)};
    const std::size_t row = std::size_t{4} * cell.width;
    bitmap.rgba.resize(row * cell.height);
    for (std::size_t y = 0; std::cmp_less(y, cell.height); ++y)
        std::copy_n(&page.rgba[4 * ((cell.y + y) * page.width + cell.x)], row, &bitmap.rgba[y * row]);
    for (std::size_t i = 0; cell.channel >= 0 && i < bitmap.rgba.size(); i += 4)
        std::fill_n(&bitmap.rgba[i], 4, std::uint8_t{bitmap.rgba[i + cell.channel]});
    if (std::abs(scale - 1) > 1e-4F) resize(bitmap, scale, rendering);
}

}  // namespace corsac::text
