#include "fuzz/targets.hpp"

#include "formats/image.hpp"

void corsac::fuzz::image(std::string_view bytes) {
    constexpr int maxSide = 128;
    const auto [width, height, rgba] = formats::decodeImage(bytes, "input", maxSide);
    require(std::min(width, height) >= 1 && std::max(width, height) <= maxSide, "the size is within the limit");
    require(rgba.size() == std::size_t{4} * width * height, "every pixel is there");
}
