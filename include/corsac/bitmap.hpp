#pragma once

#include <corsac/math.hpp>
#include <corsac/pixels.hpp>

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

/// An image in memory, to read and change. x and y count from 0 at the top left. `Assets::texture` and
/// `Texture::update` take its `rgba`. Copies are deep, and any thread may use one.
class Bitmap : public Pixels {
public:
    static constexpr int maxSide = 16384;

    Bitmap(int width, int height, const Color& color = {0, 0, 0, 0});
    /// As from Canvas::readPixels.
    explicit Bitmap(Pixels pixels);
    /// `rgba` is 4 bytes a pixel, top row first.
    static Bitmap fromPixels(int width, int height, std::span<const std::uint8_t> rgba);
    /// Each takes a PNG, JPEG, WebP, BMP or TGA file.
    static Bitmap load(const std::string& path);
    static Bitmap decode(std::string_view bytes);

    /// Channels run from 0 to 1. A pixel outside the bitmap is an error.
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

    /// The bytes of a file. Only JPEG, which has no alpha, uses `quality`, from 1 to 100.
    std::string encode(BitmapFormat format = BitmapFormat::Png, int quality = 90) const;
};

}  // namespace corsac
