#pragma once

// Reads and writes pixels of any format. lua/corsac/internal/pixels.lua does the same where the JIT can compile it.

#include <corsac/texels.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace corsac::formats {

inline constexpr std::size_t pixelFormatCount = std::size_t(PixelFormat::Rg11b10f) + 1;

struct PixelLayout {
    std::string_view name;
    int bytes = 0;
    bool floats = false;
    std::array<int, 4> bits{}, shifts{};  // of red, green, blue and alpha, from the pixel's lowest bit

    bool hasAlpha() const { return bits[3] != 0; }
};

// Throws for a number that is no format.
const PixelLayout& layoutOf(PixelFormat format);

using Channels = std::array<float, 4>;

Channels readPixel(const PixelLayout& layout, const std::uint8_t* pixel);
// It rounds to the nearest value. Without floats, that lies between 0 and 1, and NaN is 0.
void writePixel(const PixelLayout& layout, std::uint8_t* pixel, const Channels& channels);
// The two runs may overlap only if their formats are the same.
void convertPixels(PixelFormat fromFormat, const std::uint8_t* from, PixelFormat toFormat, std::uint8_t* to,
                   std::size_t count);

// Gives whether every pixel is opaque. With `multiplies`, the colours of the others are multiplied by their alpha.
bool multiplyByAlpha(PixelFormat format, std::span<std::uint8_t> pixels, bool multiplies = true);
// A colour that has no alpha stays as it is.
void divideByAlpha(PixelFormat format, std::span<std::uint8_t> pixels);

}  // namespace corsac::formats
