#include "text/face.hpp"

#include "base/embedded.hpp"
#include "base/fail.hpp"
#include "text/bitmap_font.hpp"
#include "text/glyph_bitmap.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H
#include <hb-ot.h>

#include <algorithm>
#include <atomic>
#include <cmath>

namespace corsac {
std::span<const EmbeddedFile> embeddedFonts();
}

namespace corsac::text {

namespace {

FT_Int32 loadFlags(Rendering rendering) {
    switch (rendering) {
    case Rendering::Hinted: return FT_LOAD_COLOR | FT_LOAD_TARGET_LIGHT;
    case Rendering::Smooth: return FT_LOAD_COLOR | FT_LOAD_NO_HINTING;
    case Rendering::Mono: break;
    }
    return FT_LOAD_COLOR | FT_LOAD_TARGET_MONO;
}

bool copyPixels(const FT_Bitmap& source, std::vector<std::uint8_t>& rgba) {
    const int mode = source.pixel_mode;
    if (mode != FT_PIXEL_MODE_GRAY && mode != FT_PIXEL_MODE_MONO && mode != FT_PIXEL_MODE_BGRA) return false;
    rgba.resize(std::size_t{source.width} * source.rows * 4);
    std::uint8_t* out = rgba.data();
    for (std::ptrdiff_t y = 0; y < source.rows; ++y) {
        const std::uint8_t* row = source.buffer + y * source.pitch;
        for (std::size_t x = 0; x < source.width; ++x, out += 4) {
            if (mode == FT_PIXEL_MODE_BGRA) {
                std::reverse_copy(row + x * 4, row + x * 4 + 3, out);
                out[3] = row[x * 4 + 3];
            } else {
                std::fill_n(out, 4, mode == FT_PIXEL_MODE_GRAY ? row[x] : (row[x / 8] >> (7 - x % 8) & 1) * 255);
            }
        }
    }
    return true;
}

bool hasTable(FT_Face face, FT_ULong tag) {
    FT_ULong length = 0;
    return FT_Load_Sfnt_Table(face, tag, 0, nullptr, &length) == 0;
}

// Whether most of the font's first characters would show nothing.
bool isMostlyBlank(Face& face, FT_Face tables) {
    constexpr int samples = 64;
    int tried = 0, blank = 0;
    GlyphBitmap bitmap;
    FT_UInt glyph = 0;
    for (FT_ULong character = FT_Get_Next_Char(tables, ' ', &glyph); glyph != 0 && tried < samples; ++tried) {
        face.rasterize(glyph, 16, 0, Rendering::Smooth, 256, bitmap);
        blank += bitmap.width == 0 ? 1 : 0;
        character = FT_Get_Next_Char(tables, character, &glyph);
    }
    return 2 * blank > tried;
}

}  // namespace

void Face::Close::operator()(FT_LibraryRec_* library) const { FT_Done_FreeType(library); }
void Face::Close::operator()(FT_FaceRec_* face) const { FT_Done_Face(face); }
void Face::Close::operator()(hb_font_t* font) const { hb_font_destroy(font); }

Face::Face(std::string bytes, int index, std::string_view context) : bytes_(std::move(bytes)) {
    open(bytes_, index, context);
}

Face::Face(BitmapFont font)
    : bitmap_(std::make_shared<BitmapFont>(std::move(font))), emsPerUnit_(1 / static_cast<float>(bitmap_->size)) {
    metrics_ = {.ascent = static_cast<float>(bitmap_->base) * emsPerUnit_,
                .descent = static_cast<float>(std::max(bitmap_->lineHeight - bitmap_->base, 0)) * emsPerUnit_,
                .lineHeight = static_cast<float>(bitmap_->lineHeight) * emsPerUnit_};
    finishOpening();
}

std::span<const std::shared_ptr<Face>> Face::builtIn() {
    static const std::shared_ptr<Face> faces[] = {std::shared_ptr<Face>(new Face(embeddedFonts()[0].bytes)),
                                                  std::shared_ptr<Face>(new Face(embeddedFonts()[1].bytes))};
    return faces;
}

void Face::open(std::string_view bytes, int index, std::string_view context) {
    using Blob = std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)>;
    const Blob blob(hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                    hb_blob_destroy);
    const int count = static_cast<int>(hb_face_count(blob.get()));
    if (count == 0 && isBmFont(bytes)) fail("{}: it is a BMFont file; load it with assets:bitmapFont", context);
    if (count == 0) fail("{}: it is not a TrueType or OpenType font; use a whole .ttf, .otf or .ttc file", context);
    if (index < 0 || index >= count)
        fail("{}: index is {}, but the file holds {} font{}; use 0 to {}", context, index, count, count > 1 ? "s" : "",
             count - 1);

    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library)) fail("{}: FreeType could not start; free some memory", context);
    library_.reset(library);
    FT_Face face = nullptr;
    const FT_Error error = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                                              static_cast<FT_Long>(bytes.size()), index, &face);
    face_.reset(face);
    if (error || !(FT_IS_SCALABLE(face) || FT_HAS_FIXED_SIZES(face)))
        fail("{}: the font is damaged or cut short; get a fresh copy", context);

    hb_face_t* tables = hb_face_create(blob.get(), index);
    shaper_.reset(hb_font_create(tables));
    emsPerUnit_ = 1.0f / static_cast<float>(hb_face_get_upem(tables));
    hb_face_destroy(tables);

    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(shaper(), HB_DIRECTION_LTR, &extents);
    metrics_.ascent = static_cast<float>(extents.ascender) * emsPerUnit_;
    metrics_.descent = static_cast<float>(-extents.descender) * emsPerUnit_;
    metrics_.lineHeight = metrics_.ascent + metrics_.descent + static_cast<float>(extents.line_gap) * emsPerUnit_;

    if ((hasTable(face, TTAG_COLR) || hasTable(face, TTAG_SVG)) && isMostlyBlank(*this, face))
        fail("{}: its glyphs are only in COLR version 1 or SVG, which Corsac cannot draw; use a build of the font with "
             "CBDT, sbix or COLR version 0 glyphs",
             context);
    finishOpening();
}

void Face::finishOpening() {
    for (char32_t character = 0; character < alphabetsEnd; ++character)
        alphabets_[character] = glyphFor(character) != 0;
    static std::atomic<std::uint32_t> lastId;
    id_ = ++lastId;
}

bool Face::colored() const { return !bitmap_ && FT_HAS_COLOR(face_); }

std::uint32_t Face::glyphFor(char32_t character) const {
    if (bitmap_) return bitmap_->glyphFor(character);
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(shaper(), character, &glyph);
    return glyph;
}

float Face::advance(std::uint32_t glyph) const {
    if (bitmap_) return bitmap_->glyphs[glyph].advance * emsPerUnit_;
    return static_cast<float>(hb_font_get_glyph_h_advance(shaper(), glyph)) * emsPerUnit_;
}

// Gives the size that glyphs will really have, or 0. A font of pictures has only its own sizes.
float Face::selectSize(float size) {
    if (FT_IS_SCALABLE(face_)) {
        if (size != selectedSize_)
            selectedSize_ = FT_Set_Char_Size(face_.get(), 0, std::lround(size * 64), 0, 0) ? 0 : size;
        return selectedSize_;
    }
    const auto sizeOf = [&](int strike) { return static_cast<float>(face_->available_sizes[strike].y_ppem) / 64; };
    int best = 0;
    for (int i = 1; i < face_->num_fixed_sizes; ++i)
        if (sizeOf(best) < size ? sizeOf(i) > sizeOf(best) : sizeOf(i) >= size && sizeOf(i) < sizeOf(best)) best = i;
    return FT_Select_Size(face_.get(), best) ? 0 : sizeOf(best);
}

void Face::rasterize(std::uint32_t glyph, float size, float shift, Rendering rendering, int maxSide,
                     GlyphBitmap& bitmap) {
    bitmap.width = bitmap.height = 0;
    bitmap.refusedSide = 0;
    if (bitmap_) return cutGlyph(*bitmap_, glyph, size * emsPerUnit_, rendering, maxSide, bitmap);
    const float selected = selectSize(size);
    // The bitmaps that some outline fonts carry for small sizes are unsmoothed.
    const bool outlines = FT_IS_SCALABLE(face_) && !colored() && rendering != Rendering::Mono;
    if (selected <= 0 || FT_Load_Glyph(face_.get(), glyph, loadFlags(rendering) | (outlines ? FT_LOAD_NO_BITMAP : 0)))
        return;

    FT_GlyphSlot slot = face_->glyph;
    // FreeType cannot draw SVG by itself, but such a font may have plain outlines too.
    if (slot->format == FT_GLYPH_FORMAT_SVG && FT_Load_Glyph(face_.get(), glyph, loadFlags(rendering) & ~FT_LOAD_COLOR))
        return;
    const auto scaled = [&](auto pixels) { return std::round(static_cast<float>(pixels) * size / selected); };
    const auto fits = [&] {
        const float side = scaled(std::max(slot->bitmap.width, slot->bitmap.rows));
        if (side > float(maxSide)) bitmap.refusedSide = side;
        return side <= float(maxSide);
    };
    if (!fits()) return;  // loading gives the size in advance
    if (slot->format == FT_GLYPH_FORMAT_OUTLINE) FT_Outline_Translate(&slot->outline, std::lround(shift * 64), 0);
    if (FT_Render_Glyph(slot, rendering == Rendering::Mono ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL)) return;
    if (slot->bitmap.width == 0 || slot->bitmap.rows == 0 || !fits() || !copyPixels(slot->bitmap, bitmap.rgba)) return;

    bitmap.colored = slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    bitmap.width = static_cast<int>(slot->bitmap.width);
    bitmap.height = static_cast<int>(slot->bitmap.rows);
    bitmap.left = slot->bitmap_left;
    bitmap.top = slot->bitmap_top;
    if (selected != size) resize(bitmap, size / selected, Rendering::Smooth);
}

void Face::rasterizeOutline(std::uint32_t glyph, float size, float shift, Rendering rendering, float outline,
                            int maxSide, GlyphBitmap& bitmap) {
    const int added = 2 * static_cast<int>(std::ceil(outline));
    rasterize(glyph, size, shift, rendering, std::max(maxSide - added, 1), bitmap);
    if (bitmap.refusedSide > 0) bitmap.refusedSide += static_cast<float>(added);
    if (bitmap.width > 0) dilate(bitmap, outline, rendering);
}

}  // namespace corsac::text
