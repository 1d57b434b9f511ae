#include "formats/texels.hpp"

#include "base/fail.hpp"
#include "formats/containers.hpp"
#include "formats/exr.hpp"
#include "formats/radiance.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace corsac::formats {

namespace {

struct CodecFacts {
    std::string_view name;
    int bytes = 0;  // of a block
};

// clang-format off
constexpr std::array<CodecFacts, std::size_t(Codec::Astc) + 1> codecFacts{{
    {}, {"bc1", 8}, {"bc2", 16}, {"bc3", 16}, {"bc4", 8}, {"bc4s", 8}, {"bc5", 16}, {"bc5s", 16},
    {"bc6h", 16}, {"bc6hs", 16}, {"bc7", 16},
    {"etc1", 8}, {"etc2rgb", 8}, {"etc2rgba1", 8}, {"etc2rgba", 16},
    {"eacr", 8}, {"eacrs", 8}, {"eacrg", 16}, {"eacrgs", 16},
    {"pvr1rgb2", 8}, {"pvr1rgba2", 8}, {"pvr1rgb4", 8}, {"pvr1rgba4", 8}, {"astc", 16},
}};
constexpr std::array<std::array<int, 2>, astcSizeCount> astcSizes{{
    {4, 4}, {5, 4}, {5, 5}, {6, 5}, {6, 6}, {8, 5}, {8, 6}, {8, 8}, {10, 5}, {10, 6}, {10, 8}, {10, 10}, {12, 10}, {12, 12},
}};
// clang-format on

bool isPvrtc(Codec codec) { return codec >= Codec::PvrtcRgb2 && codec <= Codec::PvrtcRgba4; }

bool isRadiance(std::string_view bytes) { return bytes.starts_with("#?"); }

bool isDeepPng(std::string_view bytes) {
    constexpr std::size_t bitDepth = 24;
    return isPng(bytes) && bytes.size() > bitDepth && bytes[bitDepth] == 16;
}

Texels fromRadiance(std::string_view bytes, const std::string& name, int maxSide) {
    const RadianceImage image = parseRadiance(bytes, name, RadianceImage::maxWidth);
    Texels texels{PixelFormat::Rgba32f, image.width, image.height};
    checkTexelSizes(texels, name, maxSide);
    texels.bytes.resize(texels.offsetOf(1));
    std::uint8_t* to = texels.bytes.data();
    for (const auto& [red, green, blue] : image.texels) {
        const Channels channels{red, green, blue, 1};
        std::memcpy(to, channels.data(), sizeof channels);
        to += sizeof channels;
    }
    return texels;
}

Texels fromDeepPng(std::string_view bytes, const std::string& name, int maxSide) {
    if (countPngPixels(bytes, name, maxSide) * 8 > maxTexelBytes)
        fail("{}: its pixels take over 1 GiB; scale it down, or save it with 8 bits a channel", name);
    const DeepPixels image = decodeDeepPng(bytes, name, maxSide);
    const auto* start = reinterpret_cast<const std::uint8_t*>(image.rgba.data());
    return {PixelFormat::Rgba16, image.width, image.height, {start, start + 2 * image.rgba.size()}};
}

}  // namespace

TexelFormat::TexelFormat(Codec codec, int astcSize)
    : codec(codec), blockWidth(astcSizes.at(astcSize)[0]), blockHeight(astcSizes.at(astcSize)[1]) {
    if (codec == Codec::PvrtcRgb2 || codec == Codec::PvrtcRgba2) blockWidth = 8;
}

std::string TexelFormat::name() const {
    if (codec == Codec::Astc) return fmt::format("astc{}x{}", blockWidth, blockHeight);
    return std::string(isCompressed() ? codecFacts[std::size_t(codec)].name : layoutOf(pixels).name);
}

std::optional<TexelFormat> TexelFormat::named(std::string_view name) {
    for (std::size_t index = 0; index < pixelFormatCount; ++index)
        if (layoutOf(PixelFormat(index)).name == name) return PixelFormat(index);
    for (std::size_t index = 1; index < std::size_t(Codec::Astc); ++index)
        if (codecFacts[index].name == name) return Codec(index);
    for (int size = 0; size < astcSizeCount; ++size)
        if (const TexelFormat format(Codec::Astc, size); format.name() == name) return format;
    return {};
}

std::uint64_t TexelFormat::bytesOf(int width, int height) const {
    const auto blocks = [&](int side, int block) {
        return std::uint64_t(std::max((side + block - 1) / block, isPvrtc(codec) ? 2 : 1));
    };
    return blocks(width, blockWidth) * blocks(height, blockHeight) *
           (isCompressed() ? codecFacts[std::size_t(codec)].bytes : layoutOf(pixels).bytes);
}

std::uint64_t Texels::offsetOf(int level, int layer) const {
    std::uint64_t offset = layer * layerBytes(level);
    while (level-- > 0) offset += layersAt(level) * layerBytes(level);
    return offset;
}

void checkTexelSizes(const Texels& texels, const std::string& name, int maxSide) {
    if (std::min({texels.width, texels.height, texels.layers}) < 1)
        fail("{}: its size is {}x{}x{}; the file is damaged, so export it again", name, texels.width, texels.height,
             texels.layers);
    checkImageSize(texels.width, texels.height, name, std::min(maxSide, 1 << 16));
    if (texels.layers > maxTextureLayers)
        fail("{}: it has {} layers, over the limit of {}; split it", name, texels.layers, maxTextureLayers);
    if (texels.kind == TextureKind::Cube && (texels.width != texels.height || texels.layers != 6))
        fail("{}: it is a cube map of {} faces of {}x{}; export six square ones", name, texels.layers, texels.width,
             texels.height);
    const int depth = texels.kind == TextureKind::Volume ? texels.layers : 1;
    if (const int most = std::bit_width(unsigned(std::max({texels.width, texels.height, depth})));
        texels.levels < 1 || texels.levels > most)
        fail("{}: it has {} mip levels, and its size allows {}; export it again", name, texels.levels, most);
    if (texels.offsetOf(texels.levels) > maxTexelBytes) fail("{}: its texels take over 1 GiB; scale it down", name);
}

bool isTextureFile(std::string_view bytes) { return isContainer(bytes) || isRadiance(bytes) || isExr(bytes); }

Texels decodeTexels(std::string_view bytes, const std::string& name, int maxSide, ImageTurning turning) {
    if (isDeepPng(bytes)) return fromDeepPng(bytes, name, maxSide);
    if (isContainer(bytes)) return parseContainer(bytes, name, maxSide);
    if (isRadiance(bytes)) return fromRadiance(bytes, name, maxSide);
    if (isExr(bytes)) return decodeExr(bytes, name, maxSide);
    Pixels pixels = decodeImage(bytes, name, maxSide, turning);
    return {PixelFormat::Rgba8, pixels.width, pixels.height, std::move(pixels.rgba)};
}

}  // namespace corsac::formats
