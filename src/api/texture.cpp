#include "api/asset_steps.hpp"

#include "api/reload.hpp"
#include "api/texel_textures.hpp"
#include "base/fail.hpp"
#include "base/refuse.hpp"

#include <corsac/bitmap.hpp>

namespace corsac {

using api::ownerOf, api::wholeImage, draw::requireLive;

namespace {

constexpr std::int64_t maxGridCells = 1 << 20;

void checkSize(const char* call, int width, int height, int most) {
    if (width < 1 || height < 1) fail("{}: the size is {}x{}; pass 1 or more for each side", call, width, height);
    if (width > most || height > most)
        fail("{}: the size is {}x{}, and this device's limit is {} for each side; shrink the image or cut it up", call,
             width, height, most);
}

void checkBytes(const char* call, std::span<const std::uint8_t> rgba, int width, int height) {
    const std::size_t needed = std::size_t{4} * width * height;
    if (rgba.size() != needed)
        fail("{}: there are {} bytes for {}x{} pixels; pass {}, 4 for each", call, rgba.size(), width, height, needed);
}

void checkInside(const char* call, const draw::Image& image, int x, int y, int width, int height) {
    if (x < 0 || y < 0 || width < 1 || height < 1 || width > image.width - x || height > image.height - y)
        fail("{}: {}x{} pixels at {}, {} are not a part of the {}x{} image; count from 0 at its top left", call, width,
             height, x, y, image.width, image.height);
}

std::shared_ptr<draw::Image> imageOf(std::shared_ptr<draw::Surface> surface, int x, int y, int width, int height) {
    return std::make_shared<draw::Image>(
        draw::Image{std::move(surface), x, y, width, height, {width / 2.0, height / 2.0}});
}

// Follows a write of that rectangle.
void keepCoverage(Draw::Impl& draw, const draw::Surface& surface, std::span<const std::uint8_t> rgba, int x, int y,
                  int width, int height, std::uint32_t section) {
    if (!surface.options.cutout || !surface.options.mipmaps || rgba.empty()) return;
    const draw::CutoutSource source{rgba.data(),    surface.options.premultiplied, x, y, width, height, surface.width,
                                    surface.height, surface.storage->own};
    draw.renderer.writeLevels(surface.storage, draw::makeCutoutLevels(source, api::cutoffOf(surface.options)), section);
}

// Its owner, if the canvas can be read now.
std::shared_ptr<Draw::Impl> readerOf(const char* call, const Canvas& canvas) {
    const draw::Surface& surface = *requireLive(call, canvas.data().get()).surface;
    if (!surface.isCanvas) fail("{}: {} is not a canvas; draw it into one, and read that", call, describe(surface));
    if (surface.storage->kind != TextureKind::Image)
        fail("{}: {} has slices; read one of them, from canvas:slice", call, describe(surface));
    auto owner = ownerOf(call, surface);
    const draw::Context& context = owner->recorder.context;
    for (const draw::View& view : context.frame().views)
        if (context.isOpen() && view.drawsInto(*surface.storage))
            fail("{}: this frame draws into the canvas, and is rendered only when it ends; read it after that, as in "
                 "the next update",
                 call);
    return owner;
}

}  // namespace

std::shared_ptr<draw::Image> api::wholeImage(Draw::Impl& owner, std::shared_ptr<draw::Storage> storage,
                                             const TextureOptions& options) {
    const int width = storage->width, height = storage->height;
    storage->mirrors = {options.wrap == Wrap::Mirror, options.wrapV.value_or(options.wrap) == Wrap::Mirror};
    return imageOf(std::make_shared<draw::Surface>(draw::Surface{.width = width,
                                                                 .height = height,
                                                                 .options = options,
                                                                 .storage = std::move(storage),
                                                                 .owner = owner.weak_from_this(),
                                                                 .ownerId = owner.recorder.context.id()}),
                   0, 0, width, height);
}

std::shared_ptr<Draw::Impl> api::ownerOf(const char* call, const draw::Surface& surface) {
    auto owner = std::static_pointer_cast<Draw::Impl>(surface.owner.lock());
    if (!owner) fail("{}: the Draw that made {} is gone; keep it for as long as its textures", call, describe(surface));
    return owner;
}

void api::checkTextureOptions(const char* call, const TextureOptions& options) {
    draw::requireUsable(call, "emission", options.emission);
    if (options.rows < 1) fail("{}: rows is {}; pass 1 or more", call, options.rows);
    if (options.kind > TextureKind::Volume)
        fail("{}: there is no kind {}; pass one of TextureKind", call, int(options.kind));
    if (options.slices < 0 || (options.slices > 0 && options.kind == TextureKind::Image))
        fail("{}: slices is {}; pass 1 or more, with the kind \"array\", \"cube\" or \"volume\"", call, options.slices);
}

void api::checkRows(const char* call, int height, const TextureOptions& options) {
    if (height % options.rows)
        refuse(fmt::format("{}: rows is {}, and the height is {}; pass a number that divides it", call, options.rows,
                           height));
}

Texture api::blankTexture(Draw::Impl& draw, const char* call, int width, int height, const TextureOptions& options) {
    checkTextureOptions(call, options);
    checkRows(call, height, options);
    return Texture(wholeImage(draw, draw.renderer.createTexture(width, height, options.mipmaps), options));
}

Texture Draw::Impl::makeTexture(const char* call, int width, int height, std::span<const std::uint8_t> rgba,
                                const TextureOptions& options) {
    checkSize(call, width, height, renderer.maxTextureSize());
    if (!rgba.empty()) checkBytes(call, rgba, width, height);
    if (options.kind != TextureKind::Image) {
        formats::Texels texels{PixelFormat::Rgba8, width, height, {rgba.begin(), rgba.end()}};
        texels.bytes.resize(texels.offsetOf(1));
        return api::textureOf(*this, call, api::TextureSource(call, std::move(texels), options));
    }
    const auto image = api::blankTexture(*this, call, width, height, options).data();
    image->surface->opaque = renderer.writeTexture(image->surface->storage, 0, 0, width, height,
                                                   rgba.empty() ? nullptr : rgba.data(), options.premultiplied, 0);
    keepCoverage(*this, *image->surface, rgba, 0, 0, width, height, 0);
    return Texture(image);
}

std::vector<draw::LevelTexels> api::cutoutLevelsOf(const Picture& picture, bool premultiplied, bool own) {
    if (picture.cutoff == 0 || !picture.options.mipmaps) return {};
    const auto& [width, height, rgba] = *picture.pixels;
    return draw::makeCutoutLevels({rgba.data(), premultiplied, 0, 0, width, height, width, height, own},
                                  picture.cutoff);
}

Texture api::textureOf(Draw::Impl& draw, const char* call, const Picture& picture) {
    const auto& [width, height, rgba] = *picture.pixels;
    Texture texture = draw.makeTexture(call, width, height, rgba, picture.options);
    const std::shared_ptr<draw::Storage>& storage = texture.data()->surface->storage;
    draw.renderer.writeLevels(storage, cutoutLevelsOf(picture, picture.options.premultiplied, storage->own), 0);
    return texture;
}

Texture Draw::Impl::makeLayer(const char* call, int width, int height, std::span<const std::uint8_t> rgba,
                              const TextureOptions& options) {
    Texture texture = makeTexture(call, width, height, rgba, options);
    if (texture.data()->surface->isPlain) layers.add(texture.data());
    return texture;
}

Canvas Draw::Impl::makeCanvas(int width, int height, const CanvasOptions& options) {
    checkSize("assets:canvas", width, height, renderer.maxTextureSize());
    if (options.msaa < 0)
        fail("assets:canvas: msaa is {}; pass 1 for none, or a count of samples such as 4", options.msaa);
    const auto image =
        wholeImage(*this, renderer.createCanvas(width, height, api::checkedSlices(*this, width, height, options)),
                   {.filter = options.filter, .wrap = options.wrap, .mipmaps = options.mipmaps, .premultiplied = true});
    image->surface->isCanvas = true;
    if (options.kind == TextureKind::Image)
        renderer.writeTexture(image->surface->storage, 0, 0, width, height, nullptr, true, 0);
    else
        api::startSlicedCanvas(*this, *image->surface);
    return Canvas(image);
}

void Draw::Impl::fillTexture(const Texture& texture, std::span<const std::uint8_t> rgba, int x, int y, int width,
                             int height) {
    const draw::Surface& surface = *texture.data()->surface;
    renderer.writeTexture(surface.storage, x, y, width, height, rgba.data(), surface.options.premultiplied, 0);
}

Image::operator bool() const { return data_ && data_->surface->storage; }
int Image::width() const { return requireLive("image.width", data_.get()).width; }
int Image::height() const { return requireLive("image.height", data_.get()).height; }
Vec2 Image::origin() const { return requireLive("image:origin", data_.get()).origin; }

void Image::setOrigin(double x, double y) {
    requireLive("image:setOrigin", data_.get());
    draw::requireUsable("image:setOrigin", "x y", x, y);
    data_->origin = {x, y};
    data_->sprite.stamp = 0;
}

Image Image::region(int x, int y, int width, int height) const {
    const draw::Image& image = requireLive("image:region", data_.get());
    checkInside("image:region", image, x, y, width, height);
    Image part(imageOf(image.surface, image.x + x, image.y + y, width, height));
    api::followRegion(part.data());
    return part;
}

std::vector<Image> Image::grid(int cellWidth, int cellHeight, int margin, int spacing) const {
    constexpr const char* call = "image:grid";
    const draw::Image& image = requireLive(call, data_.get());
    if (cellWidth < 1 || cellHeight < 1 || margin < 0 || spacing < 0)
        fail("{}: cells are {}x{}, with margin {} and spacing {}; pass sizes of 1 or more, and gaps of 0 or more", call,
             cellWidth, cellHeight, margin, spacing);
    const auto fitting = [&](std::int64_t size, std::int64_t cell) {
        return (size - 2 * std::int64_t{margin} + spacing) / (cell + spacing);
    };
    const std::int64_t columns = fitting(image.width, cellWidth), rows = fitting(image.height, cellHeight);
    if (columns < 1 || rows < 1)
        fail("{}: no {}x{} cell fits the {}x{} image; pass a cell's size in pixels", call, cellWidth, cellHeight,
             image.width, image.height);
    if (columns * rows > maxGridCells)
        fail("{}: that is {} cells, and the limit is {}; use larger cells", call, columns * rows, maxGridCells);
    std::vector<Image> cells;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            cells.push_back(region(margin + column * cellWidth + column * spacing,
                                   margin + row * cellHeight + row * spacing, cellWidth, cellHeight));
    return cells;
}

int Texture::layer() const {
    const draw::Surface& surface = *requireLive("texture.layer", data().get()).surface;
    ownerOf("texture.layer", surface)->layers.pin(surface);
    return surface.layer;
}

const TextureOptions& Texture::options() const { return requireLive("texture:options", data().get()).surface->options; }

TextureKind Texture::kind() const { return requireLive("texture.kind", data().get()).surface->storage->kind; }
int Texture::slices() const { return requireLive("texture.slices", data().get()).surface->storage->slices; }

void Texture::update(const Bitmap& bitmap, int x, int y, int slice) {
    constexpr const char* call = "texture:update";
    draw::Surface& surface = *requireLive(call, data().get()).surface;
    if (slice < 0 || slice >= slices()) fail("{}: slice is {}; pass 0 to {}", call, slice, slices() - 1);
    if (surface.isPlain && bitmap.format != PixelFormat::Rgba8)
        return update(bitmap.converted(PixelFormat::Rgba8), x, y);
    if (surface.isPlain) return update(bitmap.rgba, x, y, bitmap.width, bitmap.height);
    checkInside(call, *data(), x, y, bitmap.width, bitmap.height);
    api::updateTexels(*ownerOf(call, surface), surface, bitmap, data()->x + x, data()->y + y, slice);
}

void Texture::update(std::span<const std::uint8_t> rgba) {
    const draw::Image& image = requireLive("texture:update", data().get());
    update(rgba, 0, 0, image.width, image.height);
}

void Texture::update(std::span<const std::uint8_t> rgba, int x, int y, int width, int height) {
    constexpr const char* call = "texture:update";
    draw::Surface& surface = *requireLive(call, data().get()).surface;
    if (surface.isCanvas)
        fail("{}: a canvas is changed by drawing into it; draw a texture there with the replace blend", call);
    checkInside(call, *data(), x, y, width, height);
    checkBytes(call, rgba, width, height);
    if (!surface.isPlain) return update(Bitmap::fromPixels(width, height, rgba), x, y);
    const auto owner = ownerOf(call, surface);
    const std::uint32_t section = owner->recorder.context.orderChange(surface);
    const bool opaque = owner->renderer.writeTexture(surface.storage, data()->x + x, data()->y + y, width, height,
                                                     rgba.data(), surface.options.premultiplied, section);
    keepCoverage(*owner, surface, rgba, data()->x + x, data()->y + y, width, height, section);
    surface.opaque = opaque && (surface.opaque || (width == surface.width && height == surface.height));
    owner->textureChanged(surface);
}

void Texture::release() {
    if (!*this) return;
    draw::Surface& surface = *data()->surface;
    surface.storage.reset();
    if (const auto owner = std::static_pointer_cast<Draw::Impl>(surface.owner.lock())) {
        owner->layers.remove(surface);
        owner->textureChanged(surface);
    }
}

CanvasFormat Canvas::format() const { return requireLive("canvas.format", data().get()).surface->storage->format; }

Pixels Canvas::readPixels() const {
    const auto owner = readerOf("canvas:readPixels", *this);
    return owner->renderer.readCanvas(*data()->surface->storage);
}

FloatPixels Canvas::readFloats() const {
    const auto owner = readerOf("canvas:readFloats", *this);
    return owner->renderer.readCanvasFloats(*data()->surface->storage);
}

}  // namespace corsac
