#include "fuzz/targets.hpp"

#include "formats/radiance.hpp"

void corsac::fuzz::radiance(std::string_view bytes) {
    constexpr int keptWidth = 16;
    const auto [width, height, texels] = formats::parseRadiance(bytes, "input", keptWidth);
    require(width >= 1 && width <= keptWidth && height >= 1 && height <= keptWidth / 2, "it is no larger than is kept");
    require(std::ssize(texels) == std::ptrdiff_t{1} * width * height, "the texels are whole");
    for (const auto& texel : texels)
        for (const float channel : texel)
            require(channel >= 0 && channel <= formats::RadianceImage::brightest, "the light is in range");
}
