#include "love/textures/texture.hpp"

#include "base/fail.hpp"
#include "files/reload.hpp"
#include "gfx/uploads.hpp"
#include "love/filesystem/places.hpp"
#include "love/filesystem/reading.hpp"
#include "love/graphics/painter.hpp"

#include <algorithm>

namespace corsac::love {

namespace {

// gfx::Format::None if it is no canvas's.
gfx::Format canvasFormatNamed(std::string_view name) {
    const gfx::DeviceInfo& info = device().info();
    using enum gfx::Format;
    if (name == "stencil8" || name == "depth24stencil8")
        return info.supportOf(Depth24Stencil8).target ? Depth24Stencil8 : Depth32fStencil8;
    if (name == "depth32fstencil8") return Depth32fStencil8;
    if (name == "depth24" || name == "depth32f") return Depth32f;
    if (name == "depth16") return Depth16;
    if (name == "srgba8") return Srgba8;
    const std::optional<formats::TexelFormat> format = formats::TexelFormat::named(name);
    if (!format || format->isCompressed()) return None;
    const api::GpuTexels texels(info, *format);
    return texels.held == texels.given ? texels.format : None;
}

// A shader may read it before anything is drawn into it.
void clearToFarthest(const gfx::Texture& depth) {
    const auto clear = [depth](gfx::Commands& commands, gfx::Stream&) {
        for (int level = 0; level < depth.options().levels; ++level)
            for (int layer = 0; layer < depth.whole(level).layers; ++layer) {
                commands.beginPass({.depth = {{depth, layer, level}, gfx::Load::Clear, 1}});
                commands.endPass();
            }
    };
    Painter::current()->schedule().uploads().run(clear, 0);
}

}  // namespace

FormatUses imageFormatUses(std::string_view format, bool srgb) {
    const std::optional<formats::TexelFormat> given = formats::TexelFormat::named(format);
    if (!given) return {};
    const api::GpuTexels texels(device().info(), *given, srgb);
    return {static_cast<bool>(texels), device().info().supportOf(texels.format).filtered, texels.isSrgb};
}

FormatUses canvasFormatUses(std::string_view format, bool readable) {
    const gfx::Format held = canvasFormatNamed(format);
    const gfx::FormatSupport& support = device().info().supportOf(held);
    const bool drawable = support.target && (support.blended || gfx::infoOf(held).depth);
    return {drawable && (!readable || (support.sampled && format != "stencil8")), support.filtered,
            held == gfx::Format::Srgba8};
}

std::shared_ptr<Texture> Texture::newImage(gfx::TextureOptions shape, std::string_view format, bool srgb) {
    auto texture = std::make_shared<Texture>();
    shape.format = texture->texels_.emplace(device().info(), formats::TexelFormat::named(format).value(), srgb).format;
    texture->image = device().createTexture(shape);
    return texture;
}

std::shared_ptr<Texture> Texture::newCanvas(gfx::TextureOptions shape, std::string_view format, bool readable) {
    auto texture = std::make_shared<Texture>();
    const gfx::DeviceInfo& info = device().info();
    const int wanted = std::clamp(std::exchange(shape.samples, 1), 1, info.sampleCount(64));
    shape.format = canvasFormatNamed(format);
    shape.target = true;
    shape.sampled = texture->readable = readable;
    if (readable || wanted == 1) texture->image = device().createTexture(shape);
    if (readable && gfx::infoOf(shape.format).depth) clearToFarthest(texture->image);
    if (wanted == 1) return texture;
    while (shape.samples < wanted || info.sampleCount(shape.samples) != shape.samples) shape.samples *= 2;
    shape.sampled = false;
    texture->multisampled = device().createTexture(shape);
    return texture;
}

void Texture::write(const gfx::Region& region, const std::uint8_t* texels, bool isFresh) {
    std::vector<std::uint8_t> scratch;
    writeTexels(*this, region, texels_.value().prepare(texels, region.rect.width, region.rect.height, scratch),
                isFresh);
}

void Texture::follow(const std::shared_ptr<Texture>& texture, const std::string& path) {
    files::reloadWhenSaved(filesystem::nameOf(path).value_or(path), texture, [path](Texture& image) {
        const filesystem::Contents file = filesystem::read(path);
        if (!file.isRead) fail("{}", file.bytes);
        const gfx::TextureOptions shape = image.image.options();
        const formats::Texels saved =
            formats::decodeTexels(file.bytes, path, device().info().maxSize, formats::ImageTurning::AsStored);
        const int given = saved.format.isCompressed() ? shape.levels : 1;
        // The game's quads and layout rest on the size.
        if (saved.width != shape.width || saved.height != shape.height || saved.format != image.texels_.value().given ||
            saved.levels < given)
            fail("{}: its size or its format has changed; start the game again to see it", path);
        for (int level = 0; level < given; ++level)
            image.write(image.image.whole(level), &saved.bytes[saved.offsetOf(level)], false);
        if (given < shape.levels) makeMipmaps(image);
    });
}

}  // namespace corsac::love
