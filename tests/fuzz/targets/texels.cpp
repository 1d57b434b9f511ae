#include "fuzz/targets.hpp"

#include "formats/block_alpha.hpp"
#include "formats/etc.hpp"

void corsac::fuzz::texels(std::string_view bytes) {
    constexpr int maxSide = 64;
    formats::Texels texels = formats::decodeTexels(bytes, "input", maxSide);
    require(std::max(texels.width, texels.height) <= maxSide && texels.layers <= formats::maxTextureLayers,
            "it is within the limits");
    if (formats::isEtc(texels.format.codec)) texels = formats::decodeEtc(texels);
    require(texels.bytes.size() == texels.offsetOf(texels.levels), "the texels are whole");
    if (texels.format.isCompressed())
        formats::areOpaqueBlocks(texels.format.codec, texels.bytes);
    else
        formats::multiplyByAlpha(texels.format.pixels, texels.bytes);
}
