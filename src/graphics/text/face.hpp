#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct FT_FaceRec_;
struct FT_LibraryRec_;
struct hb_font_t;

namespace corsac::text {

struct BitmapFont;

// Latin, Greek and Cyrillic lie below this character.
inline constexpr char32_t alphabetsEnd = 0x530;

// In ems.
struct FaceMetrics {
    float ascent = 0, descent = 0, lineHeight = 0;
};

enum class Rendering : std::uint8_t {
    Hinted,  // horizontal edges are fitted to pixels, for text that sits on the pixel grid
    Smooth,  // the outline as designed, for text that will be resampled
    Mono,    // whole pixels on or off
};

struct GlyphBitmap {
    int width = 0, height = 0;
    int left = 0, top = 0;  // of its top left corner, rightwards and upwards from the glyph's origin
    bool colored = false;
    float refusedSide = 0;           // the longer side of a glyph that was too large to make; else 0
    std::vector<std::uint8_t> rgba;  // premultiplied, top row first; white unless `colored`
};

// One typeface of a font file, at no particular size.
class Face {
public:
    // Errors start with `context`.
    Face(std::string bytes, int index, std::string_view context);
    explicit Face(BitmapFont font);
    // The default typeface, then the one that covers what it lacks.
    static std::span<const std::shared_ptr<Face>> builtIn();

    // Never reused, so caches may outlive the face.
    std::uint32_t id() const { return id_; }
    const FaceMetrics& metrics() const { return metrics_; }
    bool colored() const;
    bool has(char32_t character) const {
        return character < alphabetsEnd ? alphabets_[character] : glyphFor(character) != 0;
    }
    // 0 if it has none.
    std::uint32_t glyphFor(char32_t character) const;
    // In ems.
    float advance(std::uint32_t glyph) const;

    // Null unless it is made of pictures. It then has no shaper.
    const BitmapFont* bitmap() const { return bitmap_.get(); }
    hb_font_t* shaper() const { return shaper_.get(); }
    // The unit of the shaper's positions.
    float emsPerUnit() const { return emsPerUnit_; }

    // `size` is in pixels to the em, and `shift` moves the glyph right by a part of a pixel. A glyph that is blank,
    // damaged or over `maxSide` pixels gives an empty bitmap.
    void rasterize(std::uint32_t glyph, float size, float shift, Rendering rendering, int maxSide, GlyphBitmap& bitmap);
    // The same for the glyph grown by `outline` pixels on every side, in white.
    void rasterizeOutline(std::uint32_t glyph, float size, float shift, Rendering rendering, float outline, int maxSide,
                          GlyphBitmap& bitmap);

private:
    struct Close {
        void operator()(FT_LibraryRec_* library) const;
        void operator()(FT_FaceRec_* face) const;
        void operator()(hb_font_t* font) const;
    };

    explicit Face(std::string_view lastingBytes) { open(lastingBytes, 0, "the default font"); }
    void open(std::string_view bytes, int index, std::string_view context);
    void finishOpening();
    float selectSize(float size);

    std::string bytes_;
    std::shared_ptr<const BitmapFont> bitmap_;
    // A library for each face lets fonts be opened on any thread.
    std::unique_ptr<FT_LibraryRec_, Close> library_;
    std::unique_ptr<FT_FaceRec_, Close> face_;
    std::unique_ptr<hb_font_t, Close> shaper_;
    std::uint32_t id_ = 0;
    FaceMetrics metrics_;
    float emsPerUnit_ = 0;
    float selectedSize_ = 0;
    std::bitset<alphabetsEnd> alphabets_;
};

}  // namespace corsac::text
