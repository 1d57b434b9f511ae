// love.image, whose pixels lie in memory that Lua holds.

#include "formats/compact_png.hpp"
#include "formats/containers.hpp"
#include "formats/rasters.hpp"
#include "script/boundary.hpp"

#include <cstring>

extern "C" {
#include "script/c/love_image.h"
}

using namespace corsac;
using namespace corsac::script;

namespace {

struct DecodedForLove : corsac_love_decoded {
    std::vector<std::uint8_t> texels;
    std::string name;
};

// Moves each level's first layer up behind the one before.
std::vector<std::uint8_t> firstLayerOf(formats::Texels& texels, int levels) {
    std::size_t size = 0;
    for (int level = 0; level < levels; size += texels.layerBytes(level++))
        std::memmove(&texels.bytes[size], &texels.bytes[texels.offsetOf(level)], texels.layerBytes(level));
    texels.bytes.resize(size);
    return std::move(texels.bytes);
}

}  // namespace

corsac_love_decoded* corsac_love_decode_image(const uint8_t* bytes, size_t size, const char* name) {
    DecodedForLove* const decoded = created([&] {
        constexpr int maxSide = 1 << 16;
        formats::Texels texels = formats::decodeTexels({reinterpret_cast<const char*>(bytes), size}, name, maxSide,
                                                       formats::ImageTurning::AsStored);
        const bool compressed = texels.format.isCompressed();
        const int levels = compressed ? texels.levels : 1;
        return DecodedForLove{{nullptr, 0, texels.width, texels.height, levels, compressed, texels.srgb, nullptr},
                              firstLayerOf(texels, levels),
                              texels.format.name()};
    });
    if (!decoded) return nullptr;
    decoded->bytes = decoded->texels.data(), decoded->size = decoded->texels.size();
    decoded->format = decoded->name.c_str();
    return decoded;
}

void corsac_love_free_decoded(corsac_love_decoded* decoded) { delete static_cast<DecodedForLove*>(decoded); }

bool corsac_love_is_container(const uint8_t* bytes, size_t size) {
    return formats::isContainer({reinterpret_cast<const char*>(bytes), size});
}

double corsac_love_texel_bytes(const char* format, int width, int height) {
    return double(formats::TexelFormat::named(format).value_or(PixelFormat::Rgba8).bytesOf(width, height));
}

int corsac_love_encode_image(const uint8_t* pixels, int width, int height, int bits, bool asTga) {
    return guarded([&] {
        const std::span all(pixels, std::size_t(width) * height * (bits / 2));
        formats::checkImageSize(width, height, "encode", asTga ? 65535 : 1 << 30);
        setResult(asTga       ? formats::encodeTga({width, height, {all.begin(), all.end()}})
                  : bits == 8 ? formats::encodeCompactPng(width, height, all)
                              : formats::encodePng(width, height, all, bits));
    });
}

int corsac_love_copy_pixels(const uint8_t* from, int fromFormat, size_t fromRow, uint8_t* to, int toFormat,
                            size_t toRow, int width, int height) {
    return guarded([&] {
        for (int y = 0; y < height; ++y)
            formats::convertPixels(PixelFormat(fromFormat), from + y * fromRow, PixelFormat(toFormat), to + y * toRow,
                                   width);
    });
}
