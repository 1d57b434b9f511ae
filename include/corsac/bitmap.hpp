#pragma once

#include <corsac/math.hpp>
#include <corsac/pixels.hpp>
#include <corsac/texels.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace corsac {

enum class BitmapFormat : std::uint8_t { Png, Jpeg, Bmp, Tga };

struct PasteOptions {
    std::optional<Rect> area;  ///< of the source, in whole pixels; all of it by default
    bool blend = false;        ///< lays the source over what is there by its alpha, in place of replacing it
};

struct ResizeOptions {
    bool nearest = false;  ///< keeps square pixels, in place of smoothing them
};

/// An image in memory, to read and change. x and y count from 0 at the top left. `rgba` holds its pixels in its
/// `format`, so only one of Rgba8 can stand for Pixels. Copies are deep, and any thread may use one.
class Bitmap : public Pixels {
public:
    static constexpr int maxSide = 16384;

    Bitmap(int width, int height, const Color& color = {0, 0, 0, 0}, PixelFormat format = PixelFormat::Rgba8);
    /// As from Canvas::readPixels.
    explicit Bitmap(Pixels pixels, PixelFormat format = PixelFormat::Rgba8);
    /// `rgba` has the top row first.
    static Bitmap fromPixels(int width, int height, std::span<const std::uint8_t> rgba,
                             PixelFormat format = PixelFormat::Rgba8);
    /// Each takes a PNG, JPEG, WebP, BMP or TGA file, which gives Rgba8 by default; or a Radiance, OpenEXR, or
    /// uncompressed DDS or KTX file, which keeps its own format.
    static Bitmap load(const std::string& path, std::optional<PixelFormat> format = {});
    static Bitmap decode(std::string_view bytes, std::optional<PixelFormat> format = {});

    /// Channels run from 0 to 1, unless they are floats. A pixel outside the bitmap is an error.
    Color get(int x, int y) const;
    void set(int x, int y, const Color& color);

    /// These two leave out what falls outside the bitmap. `source` may be the bitmap itself.
    void fill(const Color& color, const std::optional<Rect>& area = {});
    void paste(const Bitmap& source, int x, int y, const PasteOptions& options = {});
    /// Swaps left and right; top and bottom.
    void flipX();
    void flipY();

    /// Each makes a new bitmap.
    Bitmap cropped(int x, int y, int width, int height) const;
    Bitmap resized(int width, int height, const ResizeOptions& options = {}) const;
    Bitmap converted(PixelFormat format) const;

    /// The bytes of a file. Only JPEG, which has no alpha, uses `quality`, from 1 to 100. A PNG of R16, Rg16 or
    /// Rgba16 has 16 bits a channel, and any other file has 8.
    std::string encode(BitmapFormat file = BitmapFormat::Png, int quality = 90) const;

    PixelFormat format = PixelFormat::Rgba8;
};

}  // namespace corsac
