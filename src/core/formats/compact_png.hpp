#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace corsac::formats {

// As encodePng for 8 bits, but a picture of up to 256 colours is written with a palette, which makes a smaller file.
std::string encodeCompactPng(int width, int height, std::span<const std::uint8_t> rgba);

}  // namespace corsac::formats
