#pragma once

// Textures in memory: of any kind and format, with their mip levels. The rules are those of formats/image.hpp.

#include "formats/image.hpp"
#include "formats/pixel_formats.hpp"

#include <optional>

namespace corsac::formats {

inline constexpr int maxTextureLayers = 2048;
inline constexpr std::uint64_t maxTexelBytes = std::uint64_t{1} << 30;

// How blocks of texels are compressed.
enum class Codec : std::uint8_t {
    None,
    Bc1,
    Bc2,
    Bc3,
    Bc4,
    Bc4Signed,
    Bc5,
    Bc5Signed,
    Bc6h,
    Bc6hSigned,
    Bc7,
    Etc1,
    Etc2Rgb,
    Etc2Rgba1,
    Etc2Rgba,
    EacR,
    EacRSigned,
    EacRg,
    EacRgSigned,
    PvrtcRgb2,
    PvrtcRgba2,
    PvrtcRgb4,
    PvrtcRgba4,
    Astc
};

struct TexelFormat {
    // `astcSize` counts the block sizes of ASTC as Vulkan lists them, from 0 for 4x4 to 13 for 12x12.
    TexelFormat(Codec codec, int astcSize = 0);
    TexelFormat(PixelFormat pixels = PixelFormat::Rgba8) : pixels(pixels) {}

    // As in "rgba16f", "bc3" and "astc8x6".
    std::string name() const;
    static std::optional<TexelFormat> named(std::string_view name);
    std::uint64_t bytesOf(int width, int height) const;
    bool isCompressed() const { return codec != Codec::None; }
    friend bool operator==(const TexelFormat&, const TexelFormat&) = default;

    PixelFormat pixels = PixelFormat::Rgba8;  // unless it is compressed
    Codec codec = Codec::None;
    int blockWidth = 1, blockHeight = 1;
};

inline constexpr int astcSizeCount = 14;

struct Texels {
    TexelFormat format;
    int width = 0, height = 0;
    std::vector<std::uint8_t> bytes;  // level after level, and in each, layer after layer
    TextureKind kind = TextureKind::Image;
    int layers = 1, levels = 1;
    bool srgb = false, premultiplied = false;  // the file says so

    int widthAt(int level) const { return std::max(width >> level, 1); }
    int heightAt(int level) const { return std::max(height >> level, 1); }
    int layersAt(int level) const { return kind == TextureKind::Volume ? std::max(layers >> level, 1) : layers; }
    std::uint64_t layerBytes(int level) const { return format.bytesOf(widthAt(level), heightAt(level)); }
    // With `levels`, it is the size of them all.
    std::uint64_t offsetOf(int level, int layer = 0) const;
};

// Decodes what decodeImage does, and Radiance, OpenEXR, DDS, KTX, KTX 2, PKM, PVR and ASTC files. It keeps their depth,
// so a PNG of 16 bits gives Rgba16.
Texels decodeTexels(std::string_view bytes, const std::string& name, int maxSide,
                    ImageTurning turning = ImageTurning::Upright);
// Whether it is one of the files that decodeImage does not know.
bool isTextureFile(std::string_view bytes);

// Throws unless its sizes are possible, and within the limits. It does not look at `bytes`.
void checkTexelSizes(const Texels& texels, const std::string& name, int maxSide);

}  // namespace corsac::formats
