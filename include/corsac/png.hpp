#pragma once

#include <corsac/pixels.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace corsac::png {

/// Decodes any valid PNG. Of a 16-bit channel the high byte is kept. Gamma and colour profiles are ignored.
Pixels decode(std::string_view bytes);

/// The bytes of an RGBA PNG file. `rgba` is 4 bytes a pixel, top row first.
std::string encode(int width, int height, std::span<const std::uint8_t> rgba);

inline std::string encode(const Pixels& pixels) { return encode(pixels.width, pixels.height, pixels.rgba); }

}  // namespace corsac::png
