#pragma once

// The bindings call no static methods.

#include <corsac/assets.hpp>
#include <corsac/bitmap.hpp>

namespace corsac::script {

inline Bitmap bitmapFromPixels(int width, int height, std::span<const std::uint8_t> pixels,
                               PixelFormat format = PixelFormat::Rgba8) {
    return Bitmap::fromPixels(width, height, pixels, format);
}
inline Bitmap loadBitmap(const std::string& path, std::optional<PixelFormat> format) {
    return Bitmap::load(path, format);
}
inline Bitmap decodeBitmap(std::string_view bytes, std::optional<PixelFormat> format) {
    return Bitmap::decode(bytes, format);
}

inline Texture bitmapToTexture(const Bitmap& bitmap, Assets& assets, const TextureOptions& options) {
    return assets.texture(bitmap, options);
}
inline void copyBitmapTo(const Bitmap& bitmap, Texture texture, int x = 0, int y = 0, int slice = 0) {
    texture.update(bitmap, x, y, slice);
}

}  // namespace corsac::script
