#include "render/texture_store.hpp"

#include <algorithm>
#include <bit>

namespace corsac::render {

namespace {

using std::uint32_t;

constexpr std::uint64_t flushBytes = 32 << 20;
constexpr std::size_t flushWrites = 4096;
constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
constexpr VkImageUsageFlags textureUsage =
    VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

int levelsFor(int side) { return std::bit_width(static_cast<unsigned>(side)); }

VkImageSubresourceLayers levelOf(const TextureStorage& storage, int level) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, uint32_t(level), uint32_t(storage.page), 1};
}

// Copies a row, multiplying it by alpha unless it already is. Gives whether it is opaque.
bool stageRow(const std::uint8_t* from, uint32_t* to, int count, bool premultiplied) {
    std::memcpy(to, from, std::size_t{4} * count);
    bool opaque = true;
    for (int i = 0; i < count; ++i, from += 4) {
        const uint32_t alpha = from[3];
        if (alpha == 255) continue;
        opaque = false;
        if (premultiplied) break;
        const auto scaled = [&](int channel) { return (from[channel] * alpha + 127) / 255 << 8 * channel; };
        to[i] = scaled(0) | scaled(1) | scaled(2) | alpha << 24;
    }
    return opaque;
}

TexelRect around(const TexelRect& a, const TexelRect& b) {
    if (a.width == 0) return b;
    const int x = std::min(a.x, b.x), y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

bool overlap(const TexelRect& a, const TexelRect& b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

// The blit that brings `level` up to date with the one above it.
VkImageBlit halving(const TextureStorage& storage, int level) {
    const TexelRect& rect = storage.changed;
    const auto down = [level](int edge) { return edge >> level; };
    const auto up = [level](int edge) { return (edge + (1 << level) - 1) >> level; };
    const VkOffset3D low{down(storage.x + rect.x), down(storage.y + rect.y), 0};
    const VkOffset3D high{up(storage.x + rect.x + rect.width), up(storage.y + rect.y + rect.height), 1};
    if (!storage.own || (storage.width | storage.height) % (1 << level) == 0)
        return {levelOf(storage, level - 1),
                {{2 * low.x, 2 * low.y, 0}, {2 * high.x, 2 * high.y, 1}},
                levelOf(storage, level),
                {low, high}};
    const auto size = [&](int at) {
        return VkOffset3D{std::max(storage.width >> at, 1), std::max(storage.height >> at, 1), 1};
    };
    return {levelOf(storage, level - 1), {{}, size(level - 1)}, levelOf(storage, level), {{}, size(level)}};
}

void clear(VkCommandBuffer commands, gpu::Image& image) {
    const VkClearColorValue transparent{};
    const VkImageSubresourceRange range = image.everything();
    image.transition(commands, general);
    vkCmdClearColorImage(commands, image.handle(), general, &transparent, 1, &range);
    gpu::barrier(commands);
}

}  // namespace

TextureStorage::~TextureStorage() {
    if (const auto owner = atlas.lock()) owner->free(slot);
}

TextureStore::TextureStore(gpu::DevicePtr device, gpu::Stream& stream)
    : device_(std::move(device)), stream_(stream),
      // 256 pages are 1.4 GB, and some devices make no single image much larger.
      maxPages_(static_cast<int>(std::min(device_->limits().maxImageArrayLayers, 256U))),
      atlas_(std::make_shared<Atlas>(maxPages_)) {}

int TextureStore::maxSize() const {
    const VkPhysicalDeviceLimits& limits = device_->limits();
    return static_cast<int>(
        std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight, 32768U}));
}

std::shared_ptr<TextureStorage> TextureStore::createInAtlas(int width, int height, bool mipmaps) {
    const auto slot = atlas_->allocate(width, height);
    if (!slot) return nullptr;
    auto storage = std::make_shared<TextureStorage>();
    storage->slot = *slot;
    storage->atlas = atlas_;
    storage->x = slot->x, storage->y = slot->y, storage->page = slot->page;
    storage->width = width, storage->height = height;
    storage->levels = mipmaps ? levelsFor(std::min(slot->width, slot->height)) : 1;
    return storage;
}

std::shared_ptr<TextureStorage> TextureStore::createOwn(int width, int height, bool mipmaps, VkImageUsageFlags usage) {
    auto storage = std::make_shared<TextureStorage>();
    storage->own = true;
    storage->width = width, storage->height = height;
    storage->levels = mipmaps ? levelsFor(std::max(width, height)) : 1;
    storage->image = {
        device_,
        {.width = uint32_t(width), .height = uint32_t(height), .usage = usage, .levels = uint32_t(storage->levels)}};
    return storage;
}

std::shared_ptr<TextureStorage> TextureStore::createTexture(int width, int height, bool mipmaps) {
    auto storage = createInAtlas(width, height, mipmaps);
    return storage ? storage : createOwn(width, height, mipmaps, textureUsage);
}

std::shared_ptr<TextureStorage> TextureStore::createCanvas(int width, int height, bool mipmaps, int samples) {
    auto storage = createOwn(width, height, mipmaps, textureUsage | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    if (const VkSampleCountFlagBits count = device_->sampleCount(samples); count > 1)
        storage->multisampled = {device_,
                                 {.width = uint32_t(width),
                                  .height = uint32_t(height),
                                  .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                  .samples = count}};
    return storage;
}

std::shared_ptr<draw::Storage> TextureStore::tileStorage(const std::shared_ptr<draw::Storage>& storage) {
    if (!storage->own) return storage;
    auto& tiles = storageOf(*storage).tiles;
    if (!tiles) {
        // Three bands of a power of two each stay apart in every level.
        tiles = createInAtlas(Atlas::maxSide, Atlas::maxSide / 4 * 3, storage->levels > 1);
        if (!tiles) gpu::failWith(VK_ERROR_OUT_OF_DEVICE_MEMORY, "making room for a mesh's tiles");
        queue({std::static_pointer_cast<TextureStorage>(storage), {}, {}, 0});
    }
    return tiles;
}

bool TextureStore::write(const std::shared_ptr<draw::Storage>& target, const TexelRect& rect, const std::uint8_t* rgba,
                         bool premultiplied, uint32_t section) {
    auto storage = std::static_pointer_cast<TextureStorage>(target);
    // The edge texels are repeated to the end of the slot, so that its mip levels hold nothing else.
    TexelRect padded = rect;
    if (!storage->own && rect.x + rect.width == storage->width) padded.width = storage->slot.width - rect.x;
    if (!storage->own && rect.y + rect.height == storage->height) padded.height = storage->slot.height - rect.y;
    const std::size_t bytes = std::size_t{4} * padded.width * padded.height;
    const gpu::Slice texels = rgba || !storage->own ? stream_.allocate(bytes) : gpu::Slice{};

    bool opaque = rgba != nullptr;
    if (!rgba && texels.data) std::memset(texels.data, 0, bytes);
    for (int y = 0; rgba && y < padded.height; ++y) {
        const std::uint8_t* from = rgba + std::size_t{4} * rect.width * std::min(y, rect.height - 1);
        uint32_t* to = texels.as<uint32_t>() + std::size_t(padded.width) * y;
        opaque &= stageRow(from, to, rect.width, premultiplied);
        uint32_t last = 0;
        stageRow(from + std::size_t{4} * (rect.width - 1), &last, 1, premultiplied);
        std::fill(to + rect.width, to + padded.width, last);
    }
    queuedBytes_ += bytes;
    queue({std::move(storage), padded, texels, section});
    return opaque;
}

void TextureStore::queue(Write write) {
    writes_.insert(std::ranges::upper_bound(writes_, write.section, {}, &Write::section), std::move(write));
}

bool TextureStore::wantsFlush() const {
    return (queuedBytes_ > flushBytes || writes_.size() > flushWrites) && !writes_.empty() &&
           writes_.back().section == 0;
}

void TextureStore::forgetOrder() {
    writes_.erase(writes_.begin(), writes_.begin() + std::ptrdiff_t(std::exchange(next_, 0)));
    for (Write& write : writes_) write.section = 0;
}

void TextureStore::resizeAtlas(VkCommandBuffer commands) {
    if (isIdle()) stream_.submitted(device_->lastSubmitted());
    const int needed = atlas_->pagesNeeded();
    const int have = pages_ && pages_.spec().width > 1 ? static_cast<int>(pages_.spec().layers) : 0;
    if (pages_ && needed <= have && have <= 2 * needed + 1) return;
    // Until there is a texture, shaders are given one texel.
    const uint32_t side = needed ? Atlas::pageSize : 1, levels = needed ? Atlas::pageLevels : 1;
    const int layers = std::clamp(needed + needed / 4, 1, maxPages_);
    gpu::Image pages;
    try {
        pages = {device_,
                 {.width = side, .height = side, .usage = textureUsage, .levels = levels, .layers = uint32_t(layers)}};
    } catch (const gpu::OutOfMemory&) {
        if (pages_ && needed <= have) return;
        throw;
    }
    pages.transition(commands, general);
    gpu::barrier(commands);
    for (uint32_t level = 0; needed && have && level < levels; ++level) {
        const VkImageSubresourceLayers kept{VK_IMAGE_ASPECT_COLOR_BIT, level, 0, uint32_t(std::min(have, needed))};
        const VkImageCopy copy{kept, {}, kept, {}, {side >> level, side >> level, 1}};
        vkCmdCopyImage(commands, pages_.handle(), general, pages.handle(), general, 1, &copy);
    }
    gpu::barrier(commands);
    pages_ = std::move(pages);
}

void TextureStore::apply(VkCommandBuffer commands, const Write& write) {
    TextureStorage& storage = *write.storage;
    const TexelRect& rect = write.rect;
    if (rect.width == 0) return;
    if (!write.texels.data) return clear(commands, storage.image);
    if (storage.own && storage.image.layout() != general) storage.image.transition(commands, general);
    if (overlap(storage.changed, rect)) gpu::barrier(commands);
    const VkBufferImageCopy copy{.bufferOffset = write.texels.offset,
                                 .imageSubresource = levelOf(storage, 0),
                                 .imageOffset = {storage.x + rect.x, storage.y + rect.y, 0},
                                 .imageExtent = {uint32_t(rect.width), uint32_t(rect.height), 1}};
    vkCmdCopyBufferToImage(commands, write.texels.buffer, imageOf(storage), general, 1, &copy);
    storage.changed = around(storage.changed, rect);
}

void TextureStore::makeLevels(VkCommandBuffer commands, std::span<TextureStorage* const> changed) {
    int levels = 1;
    for (const TextureStorage* storage : changed) levels = std::max(levels, storage->levels);
    for (int level = 1; level < levels; ++level) {
        gpu::barrier(commands);
        for (const TextureStorage* storage : changed) {
            if (level >= storage->levels || storage->changed.width == 0) continue;
            const VkImageBlit blit = halving(*storage, level);
            vkCmdBlitImage(commands, imageOf(*storage), general, imageOf(*storage), general, 1, &blit,
                           VK_FILTER_LINEAR);
        }
    }
    for (TextureStorage* storage : changed) storage->changed = {};
    gpu::barrier(commands);
}

void TextureStore::copyForTiles(VkCommandBuffer commands, const TextureStorage& storage) {
    TextureStorage& tiles = *storage.tiles;
    // Its thirds would mix in a level where they end inside a texel, and if they were filtered as they are stretched.
    const auto keepsThirds = [&](int level) { return storage.height % 3 != 0 || storage.height % (3 << level) == 0; };
    const VkFilter filter = storage.height < tiles.height ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    int level = 0;
    while (level + 1 < storage.levels && storage.width >> level >= 2 * tiles.width &&
           storage.height >> level >= 2 * tiles.height && keepsThirds(level + 1))
        ++level;
    const VkImageBlit blit{levelOf(storage, level),
                           {{}, {storage.width >> level, storage.height >> level, 1}},
                           levelOf(tiles, 0),
                           {{tiles.x, tiles.y, 0}, {tiles.x + tiles.width, tiles.y + tiles.height, 1}}};
    vkCmdBlitImage(commands, storage.image.handle(), general, pages_.handle(), general, 1, &blit, filter);
    tiles.changed = {0, 0, tiles.width, tiles.height};
    makeLevels(commands, std::array{&tiles});
}

void TextureStore::flush(VkCommandBuffer commands, uint32_t section) {
    if (!hasWritesBefore(section)) return;
    gpu::barrier(commands);
    std::vector<TextureStorage*> changed;
    for (; hasWritesBefore(section); ++next_) {
        const Write& write = writes_[next_];
        if (write.storage.use_count() == 1) continue;  // nothing can draw it any more
        apply(commands, write);
        changed.push_back(write.storage.get());
    }
    std::ranges::sort(changed);
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    makeLevels(commands, changed);
    for (const TextureStorage* storage : changed)
        if (storage->tiles) copyForTiles(commands, *storage);
    if (next_ < writes_.size()) return;
    writes_.clear();
    next_ = queuedBytes_ = 0;
    stream_.submitted(device_->lastSubmitted() + 1);  // the one being recorded
}

void TextureStore::canvasChanged(VkCommandBuffer commands, TextureStorage& canvas) {
    canvas.image.transition(commands, general);
    if (canvas.levels == 1) return;
    canvas.changed = {0, 0, canvas.width, canvas.height};
    makeLevels(commands, std::array{&canvas});
}

}  // namespace corsac::render
