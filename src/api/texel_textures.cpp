#include "api/texel_textures.hpp"

#include "api/asset_steps.hpp"
#include "api/gpu_texels.hpp"
#include "base/fail.hpp"
#include "draw2d/canvas_format.hpp"
#include "draw2d/texture_store.hpp"
#include "formats/block_alpha.hpp"
#include "formats/etc.hpp"
#include "gfx/uploads.hpp"

#include <corsac/bitmap.hpp>

#include <algorithm>
#include <bit>

namespace corsac {

namespace {

int fullChainOf(int width, int height, TextureKind kind, int slices) {
    return std::bit_width(unsigned(std::max({width, height, kind == TextureKind::Volume ? slices : 1})));
}

// The column and the row of each slice, and their size.
struct SliceGrid {
    std::vector<std::array<int, 2>> cells;
    Size size;
};

SliceGrid sliceGridOf(const char* call, int width, int height, const TextureOptions& options) {
    const bool isCube = options.kind == TextureKind::Cube;
    if (isCube && options.slices == 0 && width % 4 == 0 && 3 * width == 4 * height)
        return {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}, {width / 4, width / 4}};
    const int side = std::min(width, height), count = options.slices ? options.slices : std::max(width, height) / side;
    const bool isRow = options.slices == 0 && width > height;
    if (options.slices ? height % count != 0 : count * side != std::max(width, height))
        fail("{}: a picture of {}x{} is not {}; pass `slices`, a count that divides its height", call, width, height,
             options.slices ? fmt::format("a column of {} slices", count) : "a column or a row of squares");
    SliceGrid grid{{}, {isRow ? side : width, isRow ? side : height / count}};
    if (isCube && (count != 6 || grid.size.width != grid.size.height))
        fail("{}: a picture of {}x{} is not a cube map; lay six squares out in a column, a row or a cross of 4 by 3",
             call, width, height);
    for (int index = 0; index < count; ++index) grid.cells.push_back({isRow ? index : 0, isRow ? 0 : index});
    return grid;
}

formats::Texels cutIntoSlices(const char* call, const formats::Texels& picture, const TextureOptions& options) {
    if (picture.format.isCompressed())
        fail("{}: a compressed picture cannot be cut into slices; export it as an array, a cube map or a volume", call);
    const auto [cells, size] = sliceGridOf(call, picture.width, picture.height, options);
    formats::Texels sliced{picture.format, size.width, size.height, {}, options.kind, int(cells.size())};
    sliced.premultiplied = picture.premultiplied;
    const std::size_t row = picture.format.bytesOf(size.width, 1), wholeRow = picture.format.bytesOf(picture.width, 1);
    sliced.bytes.reserve(sliced.offsetOf(1));
    for (const auto& [column, line] : cells)
        for (int y = 0; y < size.height; ++y) {
            const std::uint8_t* from = &picture.bytes[(std::size_t(line) * size.height + y) * wholeRow + column * row];
            sliced.bytes.insert(sliced.bytes.end(), from, from + row);
        }
    return sliced;
}

gfx::Sampler samplerOfSlices(const TextureOptions& options) {
    const auto wrapOf = [&](Wrap wrap) {
        return wrap == Wrap::Repeat ? gfx::Wrap::Repeat : wrap == Wrap::Mirror ? gfx::Wrap::Mirror : gfx::Wrap::Clamp;
    };
    return {.minify = options.filter,
            .magnify = options.filter,
            .wrapU = wrapOf(options.wrap),
            .wrapV = wrapOf(options.wrapV.value_or(options.wrap)),
            .wrapW = wrapOf(options.wrap)};
}

void checkSliceCount(const char* call, const gfx::DeviceInfo& device, int width, int height, TextureKind kind,
                     int slices) {
    const bool isVolume = kind == TextureKind::Volume;
    const int most = std::min(isVolume ? device.maxVolumeSize : device.maxLayers, formats::maxTextureLayers);
    if (slices < 1 || slices > most) fail("{}: there are {} slices; use 1 to {}", call, slices, most);
    if (const int side = isVolume ? device.maxVolumeSize : device.maxSize; std::max(width, height) > side)
        fail("{}: the size is {}x{}, and this device's limit is {} for each side; shrink it", call, width, height,
             side);
    if (kind == TextureKind::Cube && (width != height || slices != 6))
        fail("{}: there are {} slices of {}x{}; give a cube six square ones", call, slices, width, height);
}

void checkBitmapBytes(const char* call, const Bitmap& bitmap) {
    if (std::min(bitmap.width, bitmap.height) < 1 ||
        bitmap.rgba.size() != formats::TexelFormat(bitmap.format).bytesOf(bitmap.width, bitmap.height))
        fail("{}: a bitmap has {} bytes for {}x{} pixels; leave its fields in step", call, bitmap.rgba.size(),
             bitmap.width, bitmap.height);
}

Texture keptTextureOf(Draw::Impl& draw, const char* call, const api::TextureSource& source) {
    Texture texture = api::textureOf(draw, call, source);
    if (source.isPlain()) draw.layers.add(texture.data());
    return texture;
}

}  // namespace

api::TextureSource::TextureSource(const char* call, formats::Texels given, const TextureOptions& wanted)
    : texels(std::move(given)), options(wanted) {
    checkTextureOptions(call, options);
    if (!options.mipmaps) texels.bytes.resize(texels.offsetOf(texels.levels = 1));
    if (formats::isEtc(texels.format.codec)) texels = formats::decodeEtc(texels);
    if (texels.kind == TextureKind::Image && options.kind != TextureKind::Image)
        texels = cutIntoSlices(call, texels, options);
    else if (options.kind != TextureKind::Image && options.kind != texels.kind)
        fail("{}: its slices are for a {}; leave `kind` out", call, draw::samplerTypeOf(texels.kind));
    if (isPlain() || texels.kind != TextureKind::Image) return;
    const bool multiplies = !options.premultiplied && !texels.premultiplied;
    if (!texels.format.isCompressed()) {
        opaque = formats::multiplyByAlpha(texels.format.pixels, texels.bytes, multiplies);
        return;
    }
    opaque = formats::areOpaqueBlocks(texels.format.codec, std::span(texels.bytes).first(texels.layerBytes(0)));
    // The holes of BC1 are black.
    isStraight = multiplies && !opaque && texels.format.codec != formats::Codec::Bc1;
}

api::TextureSource api::TextureSource::ofFile(const std::string& path, const TextureOptions& options, int maxSide) {
    const std::string bytes = readAsset("image", path), name = fmt::format("assets:image: '{}'", path);
    if (formats::isTextureFile(bytes)) return {name.c_str(), formats::decodeTexels(bytes, name, maxSide), options};
    Pixels pixels = formats::decodeImage(bytes, name, maxSide);
    return {name.c_str(), {PixelFormat::Rgba8, pixels.width, pixels.height, std::move(pixels.rgba)}, options};
}

bool api::TextureSource::isPlain() const {
    return texels.format == PixelFormat::Rgba8 && texels.kind == TextureKind::Image && texels.levels == 1 &&
           !texels.premultiplied;
}

Texture api::textureOf(Draw::Impl& draw, const char* call, const TextureSource& source) {
    const formats::Texels& texels = source.texels;
    if (source.isPlain()) return draw.makeTexture(call, texels.width, texels.height, texels.bytes, source.options);
    const gfx::DeviceInfo& device = draw.renderer.device()->info();
    const GpuTexels held(device, texels.format);
    const gfx::FormatSupport& support = device.supportOf(held.format);
    if (!held || !support.filtered)
        fail("{}: {} cannot read the format {}; export it as BC7, rgba8 or rgba16f", call, device.name,
             texels.format.name());
    checkSliceCount(call, device, texels.width, texels.height, texels.kind, texels.layers);
    checkRows(call, texels.height, source.options);
    const bool makesLevels = source.options.mipmaps && texels.levels == 1 && support.scaled;
    const std::shared_ptr<draw::Storage> storage = draw.renderer.createOwnTexture(
        {.width = texels.width,
         .height = texels.height,
         .format = held.format,
         .kind = texels.kind,
         .layers = texels.layers,
         .levels = makesLevels ? fullChainOf(texels.width, texels.height, texels.kind, texels.layers) : texels.levels});
    render::TextureStorage& own = render::storageOf(*storage);
    own.isStraight = source.isStraight;
    if (texels.kind != TextureKind::Image) own.sampler = samplerOfSlices(source.options);
    if (!texels.format.isCompressed()) own.pixels = held.held.pixels;
    std::vector<std::uint8_t> scratch;
    for (int level = 0; level < texels.levels; ++level)
        for (int layer = 0; layer < texels.layersAt(level); ++layer) {
            const gfx::PixelRect rect = own.image.whole(level).rect;
            const auto bytes =
                held.prepare(&texels.bytes[texels.offsetOf(level, layer)], rect.width, rect.height, scratch);
            draw.renderer.uploads().write(own.image, {rect, level, layer}, bytes, 0);
        }
    if (makesLevels) draw.renderer.uploads().makeMipmaps(own.image, 0);
    const std::shared_ptr<draw::Image> image = wholeImage(draw, storage, source.options);
    image->surface->opaque = source.opaque;
    image->surface->isPlain = false;
    return Texture(image);
}

void api::updateTexels(Draw::Impl& draw, draw::Surface& surface, const Bitmap& bitmap, int x, int y, int slice) {
    constexpr const char* call = "texture:update";
    const render::TextureStorage& own = render::storageOf(*surface.storage);
    if (!own.pixels) fail("{}: {} is compressed; make one that changes from a bitmap", call, describe(surface));
    Bitmap pixels = bitmap.converted(*own.pixels);
    const bool multiplies = own.kind == TextureKind::Image && !surface.options.premultiplied;
    surface.opaque &= formats::multiplyByAlpha(pixels.format, pixels.rgba, multiplies);
    const std::uint32_t section = draw.recorder.context.orderChange(surface);
    draw.renderer.uploads().write(own.image, {{x, y, pixels.width, pixels.height}, 0, slice},
                                  std::as_bytes(std::span(pixels.rgba)), section);
    if (draw.renderer.device()->info().supportOf(own.image.format()).scaled)
        draw.renderer.uploads().makeMipmaps(own.image, section);
    draw.textureChanged(surface);
}

CanvasOptions api::checkedSlices(Draw::Impl& draw, int width, int height, CanvasOptions options) {
    constexpr const char* call = "assets:canvas";
    if (options.kind > TextureKind::Volume)
        fail("{}: there is no kind {}; pass one of TextureKind", call, int(options.kind));
    if (options.kind == TextureKind::Cube && options.slices == 1) options.slices = 6;
    if (options.kind == TextureKind::Image && options.slices != 1)
        fail("{}: it has {} slices; give it the kind \"array\" or \"volume\"", call, options.slices);
    checkSliceCount(call, draw.renderer.device()->info(), width, height, options.kind, options.slices);
    if (options.kind == TextureKind::Volume && options.format == CanvasFormat::Depth)
        fail("{}: a volume cannot hold depth; use an array", call);
    if (options.mipmaps && options.levels != 1)
        fail("{}: it has both mipmaps, which the engine makes, and levels, which the game draws; pass one", call);
    if (const int most = fullChainOf(width, height, options.kind, options.slices);
        options.levels < 1 || options.levels > most)
        fail("{}: levels is {}; pass 1 to {} for this size", call, options.levels, most);
    return options;
}

void api::startSlicedCanvas(Draw::Impl& draw, const draw::Surface& surface) {
    render::TextureStorage& own = render::storageOf(*surface.storage);
    own.sampler = samplerOfSlices(surface.options);
    if (own.format != CanvasFormat::Depth) return;
    const auto clear = [image = own.image](gfx::Commands& commands, gfx::Stream&) {
        for (int level = 0; level < image.options().levels; ++level)
            for (int layer = 0; layer < image.options().layers; ++layer) {
                commands.beginPass({.colors = {{{image, layer, level}, gfx::Load::Clear, {render::noDistance}}}});
                commands.endPass();
            }
    };
    draw.renderer.uploads().run(clear, 0);
}

Texture Assets::texture(const Bitmap& bitmap, const TextureOptions& options) {
    constexpr const char* call = "assets:texture";
    checkBitmapBytes(call, bitmap);
    if (bitmap.format == PixelFormat::Rgba8 && options.kind == TextureKind::Image)
        return texture(bitmap.width, bitmap.height, bitmap.rgba, options);
    return keptTextureOf(impl_->draw(call), call,
                         {call, {bitmap.format, bitmap.width, bitmap.height, bitmap.rgba}, options});
}

Texture Assets::slicedTexture(const std::vector<Bitmap>& slices, const TextureOptions& options) {
    constexpr const char* call = "assets:slicedTexture";
    if (slices.empty()) fail("{}: there are no slices; pass a list of bitmaps", call);
    const Bitmap& first = slices[0];
    const TextureKind kind = options.kind == TextureKind::Image ? TextureKind::Array : options.kind;
    formats::Texels texels{first.format, first.width, first.height, {}, kind, int(slices.size())};
    for (const Bitmap& slice : slices) {
        checkBitmapBytes(call, slice);
        if (slice.width != first.width || slice.height != first.height || slice.format != first.format)
            fail("{}: it has slices of {}x{} {} and of {}x{} {}; give them all one size and format", call, first.width,
                 first.height, texels.format.name(), slice.width, slice.height, formats::layoutOf(slice.format).name);
        texels.bytes.insert(texels.bytes.end(), slice.rgba.begin(), slice.rgba.end());
    }
    return keptTextureOf(impl_->draw(call), call, {call, std::move(texels), options});
}

Canvas Canvas::slice(int index, int level) const {
    constexpr const char* call = "canvas:slice";
    const draw::Surface& surface = *draw::requireLive(call, data().get()).surface;
    if (!surface.isCanvas) fail("{}: {} is not a canvas; make one with assets:canvas", call, describe(surface));
    render::TextureStorage& whole = render::storageOf(*surface.storage);
    CanvasOptions options = whole.canvasOptions.value();
    if (level < 0 || level >= options.levels)
        fail("{}: level is {}; pass 0 to {}, or make the canvas with more `levels`", call, level, options.levels - 1);
    const gfx::Region all = whole.image.whole(level);
    if (index < 0 || index >= all.layers) fail("{}: index is {}; pass 0 to {}", call, index, all.layers - 1);
    if (whole.kind == TextureKind::Image && level == 0) return *this;
    std::shared_ptr<draw::Image>& part = whole.parts[{level, index}];
    if (part && part->surface->storage) return Canvas(part);
    options.kind = TextureKind::Image, options.slices = options.levels = 1, options.mipmaps = false;
    part = api::ownerOf(call, surface)->makeCanvas(all.rect.width, all.rect.height, options).data();
    part->surface->storage->whole = surface.storage;
    render::storageOf(*part->surface->storage).placeInWhole = {all.rect, level, index};
    return Canvas(part);
}

}  // namespace corsac
