#pragma once

// Where glyphs come from. Lengths are in pixels. Corsac's own text is shaped and placed between pixels, so it cannot
// give LÖVE's metrics, which are those of FreeType's hinted bitmaps.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::love {

enum class Hinting : std::uint8_t { Normal, Light, Mono, None };

struct FontMetrics {
    int height = 0, advance = 0, ascent = 0, descent = 0, glyphCount = 0;
};

struct GlyphPicture {
    int width = 0, height = 0, advance = 0, bearingX = 0, bearingY = 0;
    std::vector<std::uint8_t> pixels;  // from an outline, white and alpha; from a picture, RGBA
};

class GlyphSource {
public:
    GlyphSource() = default;
    GlyphSource(const GlyphSource&) = delete;
    GlyphSource& operator=(const GlyphSource&) = delete;
    virtual ~GlyphSource() = default;

    virtual bool has(char32_t code) const = 0;
    virtual GlyphPicture glyph(char32_t code) const = 0;
    virtual int kerning(char32_t left, char32_t right) const = 0;
    // Of a TrueType font that is not the default one.
    virtual std::string_view file() const { return {}; }

    FontMetrics metrics;
    float dpiScale = 1;
    bool hasOutlines = false, hasKerning = false;
};

// A part of one of a font's pictures.
struct PictureGlyph {
    std::int64_t code = 0;
    int page = 0, x = 0, y = 0, width = 0, height = 0, advance = 0, bearingX = 0, bearingY = 0;
};

struct PicturePage {
    int width = 0;
    std::string pixels;  // RGBA
};

struct PictureKerning {
    std::int64_t left = 0, right = 0;
    int amount = 0;
};

struct PictureFont {
    int height = 0, ascent = 0, glyphCount = 0;
    double dpiScale = 1;
    bool isStrip = false;  // an image font, where the first pixel's colour is clear and a missing glyph has a height
    std::vector<PicturePage> pages;
    std::vector<PictureGlyph> glyphs;
    std::vector<PictureKerning> kernings;
};

class Rasterizer {
public:
    FontMetrics metrics() const { return source->metrics; }
    bool has(std::int64_t code) const { return source->has(static_cast<char32_t>(code)); }
    GlyphPicture glyph(std::int64_t code) const { return source->glyph(static_cast<char32_t>(code)); }
    std::string file() const { return std::string(source->file()); }

    std::shared_ptr<const GlyphSource> source;
};

// `size` is in pixels. LÖVE's default font takes no `file`.
Rasterizer trueTypeRasterizer(std::string_view file, bool isDefault, int size, Hinting hinting, double dpiScale);
bool isTrueType(std::string_view file);
Rasterizer pictureRasterizer(PictureFont font);

}  // namespace corsac::love
