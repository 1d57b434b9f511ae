#pragma once

#include "api/gpu_texels.hpp"
#include "love/graphics/resources.hpp"

namespace corsac::love {

// What the device can do with a format. Formats have the names of formats::TexelFormat, or LÖVE's names for sRGB, depth
// and stencil.
struct FormatUses {
    bool usable = false, filtered = false, srgb = false;
};
FormatUses imageFormatUses(std::string_view format, bool srgb);
FormatUses canvasFormatUses(std::string_view format, bool readable);

// An Image or a Canvas. Its sizes and regions have been checked against LÖVE's rules.
class Texture : public TextureBase {
public:
    // `shape` gives its kind, size, layers and levels.
    static std::shared_ptr<Texture> newImage(gfx::TextureOptions shape, std::string_view format, bool srgb);
    // It gets the least count of samples that the device has, and that is at least the shape's.
    static std::shared_ptr<Texture> newCanvas(gfx::TextureOptions shape, std::string_view format, bool readable);

    int samples() const { return multisampled ? multisampled.options().samples : 1; }

    // Of one layer of an image, in the format that it was made with.
    void write(const gfx::Region& region, const std::uint8_t* texels, bool isFresh);
    // Has an image of one layer take the place of its texels from that file whenever the file is saved.
    static void follow(const std::shared_ptr<Texture>& texture, const std::string& path);

private:
    std::optional<api::GpuTexels> texels_;
};

}  // namespace corsac::love
