#include "formats/image.hpp"

#include "base/fail.hpp"
#include "formats/rasters.hpp"

namespace corsac::formats {
namespace {

void requireJpeg(std::string_view bytes, const std::string& name) {
    if (bytes.starts_with("\xff\xd8\xff")) return;
    fail("{}: it is {}; save the image as PNG, JPEG or WebP", name,
         bytes.empty() ? "empty" : "not a PNG, JPEG, WebP, BMP or TGA file");
}

}  // namespace

Pixels decodeImage(std::string_view bytes, const std::string& name, int maxSide, ImageTurning turning) {
    if (isPng(bytes)) return decodePng(bytes, name, maxSide);
    if (isWebp(bytes)) return decodeWebp(bytes, name, maxSide);
    if (isBmp(bytes)) return decodeBmp(bytes, name, maxSide);
    if (isTga(bytes)) return decodeTga(bytes, name, maxSide);
    requireJpeg(bytes, name);
    return decodeJpeg(bytes, name, maxSide, turning);
}

std::uint64_t countPixels(std::string_view bytes, const std::string& name, int maxSide) {
    if (isPng(bytes)) return countPngPixels(bytes, name, maxSide);
    if (isWebp(bytes)) return countWebpPixels(bytes, name, maxSide);
    if (isBmp(bytes)) return countBmpPixels(bytes, name, maxSide);
    if (isTga(bytes)) return countTgaPixels(bytes, name, maxSide);
    requireJpeg(bytes, name);
    return countJpegPixels(bytes, name, maxSide);
}

void checkImageSize(std::uint64_t width, std::uint64_t height, const std::string& name, int maxSide) {
    const auto side = static_cast<std::uint64_t>(maxSide);
    if (width > side || height > side) {
        fail("{}: the image is {}x{}, over the limit of {} pixels a side; scale it down or split it", name, width,
             height, maxSide);
    }
    if (width * height > maxImagePixels) {
        fail("{}: the image is {}x{}, over the limit of {} pixels in all; scale it down or split it", name, width,
             height, maxImagePixels);
    }
}

}  // namespace corsac::formats
