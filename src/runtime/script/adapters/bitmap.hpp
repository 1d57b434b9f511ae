#pragma once

// The bindings call no static methods.

#include <corsac/bitmap.hpp>

namespace corsac::script {

inline Bitmap bitmapFromPixels(int width, int height, std::span<const std::uint8_t> pixels) {
    return Bitmap::fromPixels(width, height, pixels);
}
inline Bitmap loadBitmap(const std::string& path) { return Bitmap::load(path); }
inline Bitmap decodeBitmap(std::string_view bytes) { return Bitmap::decode(bytes); }

}  // namespace corsac::script
