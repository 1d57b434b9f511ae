#pragma once

#include <corsac/pixels.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::formats {

inline constexpr std::uint64_t maxImagePixels = std::uint64_t{16384} * 16384;

// Whether a photograph is turned as its EXIF data says. A model's uvs refer to the rows as they are stored.
enum class ImageTurning : std::uint8_t { Upright, AsStored };

// Decodes a PNG, JPEG, WebP, BMP or TGA, told apart by content. An image wider or higher than `maxSide` is refused
// before it takes any memory. Errors start with `name`. Safe on any thread.
Pixels decodeImage(std::string_view bytes, const std::string& name, int maxSide,
                   ImageTurning turning = ImageTurning::Upright);
Pixels decodePng(std::string_view bytes, const std::string& name, int maxSide);
Pixels decodeJpeg(std::string_view bytes, const std::string& name, int maxSide,
                  ImageTurning turning = ImageTurning::Upright);
Pixels decodeWebp(std::string_view bytes, const std::string& name, int maxSide);

// What an image's header claims. These refuse it as decoding would, if the header is enough to.
std::uint64_t countPixels(std::string_view bytes, const std::string& name, int maxSide);
std::uint64_t countPngPixels(std::string_view bytes, const std::string& name, int maxSide);
std::uint64_t countJpegPixels(std::string_view bytes, const std::string& name, int maxSide);
std::uint64_t countWebpPixels(std::string_view bytes, const std::string& name, int maxSide);

// As Pixels, with 16 bits a channel.
struct DeepPixels {
    int width = 0, height = 0;
    std::vector<std::uint16_t> rgba;
};
DeepPixels decodeDeepPng(std::string_view bytes, const std::string& name, int maxSide);

// Each channel has 8 or 16 `bits`.
std::string encodePng(int width, int height, std::span<const std::uint8_t> rgba, int bits = 8);

bool isPng(std::string_view bytes);
bool isWebp(std::string_view bytes);
void checkImageSize(std::uint64_t width, std::uint64_t height, const std::string& name, int maxSide);

}  // namespace corsac::formats
