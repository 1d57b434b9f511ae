#include "base/embedded.hpp"
#include "base/fail.hpp"
#include "love/font/rasterizer.hpp"
#include "love/numbers.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <array>

namespace corsac {
std::span<const EmbeddedFile> embeddedLoveFonts();
}

namespace corsac::love {

namespace {

// It closes its faces too. Each font has its own, since a thread may make one.
using FreeType = std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)>;

FreeType startFreeType() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library)) fail("TrueTypeFont Loading error: FT_Init_FreeType failed");
    return {library, FT_Done_FreeType};
}

FT_Error openFace(const FreeType& library, std::string_view file, int index, FT_Face* face) {
    return FT_New_Memory_Face(library.get(), reinterpret_cast<const FT_Byte*>(file.data()),
                              static_cast<FT_Long>(file.size()), index, face);
}

class TrueTypeSource final : public GlyphSource {
public:
    TrueTypeSource(std::string_view file, bool isDefault, int size, Hinting hinting) : file_(file), hinting_(hinting) {
        if (size <= 0) fail("Invalid TrueType font size: {}", size);
        if (const FT_Error error = openFace(library_, isDefault ? embeddedLoveFonts()[0].bytes : file_, 0, &face_))
            fail("TrueType Font loading error: FT_New_Face failed: {:#x} (problem with font file?)", error);
        if (const FT_Error error = FT_Set_Pixel_Sizes(face_, size, size))
            fail("TrueType Font loading error: FT_Set_Pixel_Sizes failed: {:#x} (invalid size?)", error);
        const FT_Size_Metrics& scaled = face_->size->metrics;
        metrics = {whole(scaled.height), whole(scaled.max_advance), whole(scaled.ascender), whole(scaled.descender),
                   static_cast<int>(face_->num_glyphs)};
        hasOutlines = true;
        hasKerning = FT_HAS_KERNING(face_);
    }

    bool has(char32_t code) const override { return FT_Get_Char_Index(face_, code) != 0; }
    std::string_view file() const override { return file_; }

    int kerning(char32_t left, char32_t right) const override {
        FT_Vector shift{};
        FT_Get_Kerning(face_, FT_Get_Char_Index(face_, left), FT_Get_Char_Index(face_, right), FT_KERNING_DEFAULT,
                       &shift);
        return whole(shift.x);
    }

    GlyphPicture glyph(char32_t code) const override {
        constexpr std::array<FT_Int32, 4> flags{FT_LOAD_TARGET_NORMAL, FT_LOAD_TARGET_LIGHT, FT_LOAD_TARGET_MONO,
                                                FT_LOAD_NO_HINTING};
        if (const FT_Error error = FT_Load_Char(face_, code, flags[static_cast<int>(hinting_)]))
            fail("TrueType Font glyph error: FT_Load_Glyph failed ({:#x})", error);
        FT_GlyphSlotRec& slot = *face_->glyph;
        const FT_Bitmap& bitmap = slot.bitmap;
        if (bitmap.width > maxSide || bitmap.rows > maxSide)
            fail("TrueType Font glyph error: a glyph is {}x{} pixels, and the limit is {}; use a smaller size",
                 bitmap.width, bitmap.rows, maxSide);
        if (const FT_Error error =
                FT_Render_Glyph(&slot, hinting_ == Hinting::Mono ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL))
            fail("TrueType Font glyph error: FT_Glyph_To_Bitmap failed ({:#x})", error);
        const bool isMono = bitmap.pixel_mode == FT_PIXEL_MODE_MONO;
        if (!isMono && bitmap.pixel_mode != FT_PIXEL_MODE_GRAY) fail("Unknown TrueType glyph pixel mode.");

        GlyphPicture picture{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows), whole(slot.advance.x),
                             slot.bitmap_left, slot.bitmap_top};
        picture.pixels.assign(std::size_t{2} * bitmap.width * bitmap.rows, 255);
        std::size_t alpha = 1;
        for (std::ptrdiff_t y = 0; y < picture.height; ++y)
            for (std::ptrdiff_t x = 0; x < picture.width; ++x, alpha += 2) {
                const std::uint8_t* row = bitmap.buffer + y * bitmap.pitch;
                picture.pixels[alpha] = isMono ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x];
            }
        return picture;
    }

private:
    static constexpr unsigned maxSide = 4092;

    static int whole(FT_Pos sixtyFourths) { return static_cast<int>(sixtyFourths >> 6); }

    std::string file_;
    Hinting hinting_;
    FreeType library_ = startFreeType();
    FT_Face face_ = nullptr;
};

}  // namespace

Rasterizer trueTypeRasterizer(std::string_view file, bool isDefault, int size, Hinting hinting, double dpiScale) {
    const auto source = std::make_shared<TrueTypeSource>(file, isDefault, size, hinting);
    source->dpiScale = narrowed(dpiScale);
    return {source};
}

bool isTrueType(std::string_view file) { return openFace(startFreeType(), file, -1, nullptr) == 0; }

}  // namespace corsac::love
