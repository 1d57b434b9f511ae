#include "draw2d/texture_store.hpp"

#include "base/parallel.hpp"
#include "draw2d/canvas_format.hpp"
#include "gfx/rects.hpp"
#include "programs/programs.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

namespace corsac::render {

namespace {

using std::uint32_t;

constexpr std::uint64_t flushBytes = 32 << 20;
constexpr std::size_t flushWrites = 4096;
// Fewer take less time to stage than a worker takes to wake.
constexpr int texelsPerWorker = 1 << 17;
// A tile page's sides are multiples of this, so that its levels halve exactly down to a texel of this size.
constexpr int tilePageStep = 512;

int levelsFor(int side) { return std::bit_width(static_cast<unsigned>(side)); }

using FourTexels [[gnu::vector_size(16)]] = uint32_t;
using EightChannels [[gnu::vector_size(16)]] = std::uint16_t;

// Multiplies the colours by alpha, to the nearest value.
FourTexels premultiply(FourTexels texels) {
    const FourTexels alpha = texels >> 24;
    const auto scaled = [&](FourTexels channels) {
        const EightChannels product = EightChannels(channels) * EightChannels(alpha | alpha << 16) + 128;
        return FourTexels((product + (product >> 8)) >> 8);
    };
    return scaled(texels & 0xff00ff) | scaled(texels >> 8 & 0xff) << 8 | alpha << 24;
}

bool isOpaque(FourTexels texels) {
    const auto halves = __builtin_bit_cast(std::array<std::uint64_t, 2>, texels);
    return (~(halves[0] & halves[1]) & 0xff000000ff000000) == 0;
}

// Copies a row, multiplying it by alpha unless it already is. Gives whether it is opaque.
bool stageRow(const std::uint8_t* from, uint32_t* to, int count, bool premultiplied) {
    FourTexels common = ~FourTexels{};
    const auto stage = [&](int first, std::size_t bytes) {
        FourTexels texels = ~FourTexels{};
        std::memcpy(&texels, from + std::size_t{4} * first, bytes);
        common &= texels;
        if (!premultiplied) texels = premultiply(texels);
        std::memcpy(to + first, &texels, bytes);
    };
    int done = 0;
    // Most pictures are opaque, and those texels need only be copied.
    for (; done + 16 <= count; done += 16) {
        const auto part = [&](int i) { return draw::load<FourTexels>(from + std::size_t{4} * (done + i)); };
        if (!isOpaque(part(0) & part(4) & part(8) & part(12))) break;
    }
    std::memcpy(to, from, std::size_t{4} * done);
    for (; done + 4 <= count; done += 4) stage(done, sizeof(FourTexels));
    for (; done < count; ++done) stage(done, sizeof(uint32_t));
    return isOpaque(common);
}

// A cutout's image may have more than its paints read.
int levelsHeldBy(const TextureStorage& storage) {
    return storage.own ? storage.image.options().levels : storage.levels;
}

// Where all of a level lies in its image.
gfx::Region regionOf(const TextureStorage& storage, int level) {
    if (storage.own) return storage.image.whole(level);
    const auto side = [&](int size) {
        return std::max((size + (storage.isLargeTile ? 0 : (1 << level) - 1)) >> level, 1);
    };
    return {{storage.x >> level, storage.y >> level, side(storage.width), side(storage.height)}, level, storage.page};
}

// The texels that bring `level` up to date, in the level above it and in its own.
std::pair<gfx::Region, gfx::Region> halving(const TextureStorage& storage, int level) {
    if (storage.own && (storage.width | storage.height) % (1 << level) != 0)
        return {storage.image.whole(level - 1), storage.image.whole(level)};
    const TexelRect& rect = storage.changed;
    const auto up = [level](int edge) { return (edge + (1 << level) - 1) >> level; };
    const int x = (storage.x + rect.x) >> level, y = (storage.y + rect.y) >> level;
    const int width = up(storage.x + rect.x + rect.width) - x, height = up(storage.y + rect.y + rect.height) - y;
    return {{{2 * x, 2 * y, 2 * width, 2 * height}, level - 1, storage.page},
            {{x, y, width, height}, level, storage.page}};
}

// Also brings up to date the mip levels that lie under it.
void copySlice(gfx::Commands& commands, const TextureStorage& slice, const TextureStorage& whole) {
    const gfx::Texture& image = whole.image;
    commands.copy(slice.image, slice.image.whole(), image, slice.placeInWhole);
    const bool isVolume = whole.kind == TextureKind::Volume;
    for (int level = 1; whole.canvasOptions.value().mipmaps && level < whole.levels; ++level) {
        gfx::Region from = image.whole(level - 1), to = image.whole(level);
        // An odd count of a volume's slices does not halve in pairs.
        if (!isVolume || whole.slices % (1 << level) == 0) {
            to.layer = slice.placeInWhole.layer >> (isVolume ? level : 0), to.layers = 1;
            from.layers = isVolume ? 2 : 1, from.layer = to.layer * from.layers;
        }
        commands.copy(image, from, image, to, Filter::Linear);
    }
}

}  // namespace

TextureStorage::~TextureStorage() {
    if (const auto owner = atlas.lock()) owner->free(slot);
}

TextureStore::TextureStore(gfx::DevicePtr device, gfx::Stream& stream)
    : device_(std::move(device)), stream_(stream),
      // 256 pages are 1.4 GB, and some devices make no single image much larger.
      maxPages_(std::min(device_->info().maxLayers, 256)),
      atlas_(std::make_shared<Atlas>(maxPages_)), noTextures_{{BindOwnTexture}, {BindOwnEmissive}} {}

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

std::shared_ptr<TextureStorage> TextureStore::createOwn(const gfx::TextureOptions& options) {
    auto storage = std::make_shared<TextureStorage>();
    storage->image = device_->createTexture(options);
    storage->own = true;
    storage->key = nextKey_++ & draw::paintPageMask;
    storage->width = options.width, storage->height = options.height, storage->levels = options.levels;
    storage->kind = options.kind, storage->slices = options.layers;
    return storage;
}

std::shared_ptr<TextureStorage> TextureStore::createOwn(int width, int height, bool mipmaps) {
    return createOwn({.width = width, .height = height, .levels = mipmaps ? levelsFor(std::max(width, height)) : 1});
}

std::shared_ptr<TextureStorage> TextureStore::createTexture(int width, int height, bool mipmaps) {
    auto storage = createInAtlas(width, height, mipmaps);
    return storage ? storage : createOwn(width, height, mipmaps);
}

std::shared_ptr<TextureStorage> TextureStore::createCanvas(int width, int height, const CanvasOptions& options) {
    const gfx::DeviceInfo& device = device_->info();
    checkCanvasFormat(device, options);
    const int deepest = options.kind == TextureKind::Volume ? options.slices : 1;
    auto storage =
        createOwn({.width = width,
                   .height = height,
                   .format = formatOf(options.format),
                   .kind = options.kind,
                   .layers = options.slices,
                   .levels = options.mipmaps ? levelsFor(std::max({width, height, deepest})) : options.levels,
                   .target = options.kind != TextureKind::Volume});
    storage->canvasOptions = options;
    storage->format = options.format;
    storage->samples = device.sampleCount(options.msaa);
    storage->maxTargets = std::min(device.maxTargets, gfx::maxTargets);
    if (options.kind != TextureKind::Image) return storage;
    const bool depth = options.format == CanvasFormat::Depth;
    if (depth || storage->samples > 1)
        (depth ? storage->depthBuffer : storage->multisampled) =
            device_->createTexture({.width = width,
                                    .height = height,
                                    .format = depth ? device.depthStencilFormat() : storage->image.format(),
                                    .samples = storage->samples,
                                    .sampled = depth,
                                    .target = true});
    return storage;
}

std::shared_ptr<draw::Storage> TextureStore::standalone(const std::shared_ptr<draw::Storage>& storage) {
    if (storage->own) return storage;
    auto& copy = storage->standalone;
    if (copy) return copy;
    copy = createOwn(storage->width, storage->height, storage->levels > 1);
    copy->mirrors = storage->mirrors;
    if (storageOf(*storage).hasGivenLevels) copy->levels = std::min(copy->levels, storage->levels);
    queue({std::static_pointer_cast<TextureStorage>(storage), {}, {}, 0});
    return copy;
}

std::shared_ptr<draw::Storage> TextureStore::tileStorage(const std::shared_ptr<draw::Storage>& storage) {
    if (!storage->own) return storage;
    auto& tiles = storageOf(*storage).tiles;
    if (tiles) return tiles;
    const auto original = std::static_pointer_cast<TextureStorage>(storage);
    auto page = std::ranges::find_if(largeTiles_, &std::weak_ptr<TextureStorage>::expired);
    if (page == largeTiles_.end()) page = largeTiles_.emplace(page);
    *page = original;
    tiles = std::make_shared<TextureStorage>();
    tiles->isLargeTile = true;
    tiles->page = int(page - largeTiles_.begin());
    tiles->width = storage->width, tiles->height = storage->height;
    tiles->levels = std::min(storage->levels, levelsFor(std::min({tiles->width, tiles->height, tilePageStep})));
    queue({original, {}, {}, 0});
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
    const bool holdsDepth = storage->format == CanvasFormat::Depth;
    const gfx::Slice texels = rgba || !storage->own || holdsDepth ? stream_.allocate(bytes) : gfx::Slice{};

    if (!rgba && texels) std::fill_n(texels.as<float>(), bytes / sizeof(float), holdsDepth ? noDistance : 0);
    std::atomic<bool> opaque = rgba != nullptr;
    const auto stageRows = [&](std::size_t y, std::size_t end) {
        for (; y < end; ++y) {
            const std::uint8_t* from = rgba + std::size_t{4} * rect.width * std::min<std::size_t>(y, rect.height - 1);
            uint32_t* to = texels.as<uint32_t>() + padded.width * y;
            if (!stageRow(from, to, rect.width, premultiplied) && opaque) opaque = false;
            uint32_t last = 0;
            stageRow(from + std::size_t{4} * (rect.width - 1), &last, 1, premultiplied);
            std::fill(to + rect.width, to + padded.width, last);
        }
    };
    if (rgba) parallelFor(padded.height, texelsPerWorker / padded.width, stageRows);
    queuedBytes_ += bytes;
    queue({std::move(storage), padded, texels, section});
    return opaque;
}

void TextureStore::writeLevels(const std::shared_ptr<draw::Storage>& target, std::span<const draw::LevelTexels> levels,
                               uint32_t section) {
    const auto storage = std::static_pointer_cast<TextureStorage>(target);
    for (const auto& [level, x, y, width, height, rgba] : levels) {
        if (level >= storage->levels) break;
        queuedBytes_ += rgba.size();
        queue({storage, {x, y, width, height}, stream_.copy(std::span(rgba)), section, level});
        storage->hasGivenLevels = true;
    }
    if (!storage->hasGivenLevels) return;
    const int read = draw::lastCutoutLevel(storage->width, storage->height) + 1;
    for (draw::Storage* each :
         std::array<draw::Storage*, 3>{storage.get(), storage->standalone.get(), storage->tiles.get()})
        if (each) each->levels = std::min(each->levels, read);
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

void TextureStore::resizeAtlas(gfx::Commands& commands) {
    if (isIdle()) stream_.submitted(device_->lastSubmitted());
    resizePages(commands);
    resizeTilePages(commands);
}

void TextureStore::resizeTilePages(gfx::Commands& commands) {
    while (!largeTiles_.empty() && largeTiles_.back().expired()) largeTiles_.pop_back();
    if (largeTiles_.empty()) {
        tilePages_ = {};
        return;
    }
    gfx::TextureOptions needed{
        .kind = gfx::TextureKind::Array, .layers = int(largeTiles_.size()), .levels = levelsFor(tilePageStep)};
    for (const auto& page : largeTiles_)
        if (const auto original = page.lock()) {
            needed.width = std::max(needed.width, int(alignUp(original->width, tilePageStep)));
            needed.height = std::max(needed.height, int(alignUp(original->height, tilePageStep)));
        }
    const gfx::TextureOptions have = tilePages_ ? tilePages_.options() : gfx::TextureOptions{};
    if (needed.width <= have.width && needed.height <= have.height && needed.layers <= have.layers) return;
    tilePages_ = device_->createTexture(needed);
    for (const auto& page : largeTiles_)
        if (const auto original = page.lock()) copyForTiles(commands, *original);
}

void TextureStore::resizePages(gfx::Commands& commands) {
    const int needed = atlas_->pagesNeeded();
    const int have = pages_ ? pages_.options().layers : 0;
    if (needed <= have && have <= 2 * needed + 1) return;
    gfx::Texture pages;
    try {
        if (needed)
            pages = device_->createTexture({.width = Atlas::pageSize,
                                            .height = Atlas::pageSize,
                                            .kind = gfx::TextureKind::Array,
                                            .layers = std::min(needed + needed / 4, maxPages_),
                                            .levels = Atlas::pageLevels});
    } catch (const gfx::OutOfMemory&) {
        if (needed <= have) return;
        throw;
    }
    for (int level = 0; needed && have && level < Atlas::pageLevels; ++level) {
        const gfx::Region kept{pages.whole(level).rect, level, 0, std::min(have, needed)};
        commands.copy(pages_, kept, pages, kept);
    }
    pages_ = std::move(pages);
}

void TextureStore::apply(gfx::Commands& commands, const Write& write) {
    TextureStorage& storage = *write.storage;
    const TexelRect& rect = write.rect;
    if (rect.width == 0) return;
    if (!write.texels) return commands.clear(storage.image);
    if (write.level > 0) makeLevels(commands, std::array{&storage});
    const int x = (storage.x >> write.level) + rect.x, y = (storage.y >> write.level) + rect.y;
    commands.copy(write.texels, imageOf(storage), {{x, y, rect.width, rect.height}, write.level, storage.page});
    if (write.level == 0) storage.changed = enclosing(storage.changed, rect);
}

void TextureStore::makeLevels(gfx::Commands& commands, std::span<TextureStorage* const> changed) {
    int levels = 1;
    for (const TextureStorage* storage : changed) levels = std::max(levels, levelsHeldBy(*storage));
    // Level by level, so that one barrier serves every texture.
    for (int level = 1; level < levels; ++level) {
        for (const TextureStorage* storage : changed) {
            if (level >= levelsHeldBy(*storage) || storage->changed.width == 0) continue;
            const auto [from, to] = halving(*storage, level);
            commands.copy(imageOf(*storage), from, imageOf(*storage), to, Filter::Linear);
        }
    }
    for (TextureStorage* storage : changed) storage->changed = {};
}

void TextureStore::copyGivenLevels(gfx::Commands& commands, const TextureStorage& from,
                                   const TextureStorage& to) const {
    for (int level = 1; from.hasGivenLevels && level < std::min(from.levels, to.levels); ++level)
        commands.copy(imageOf(from), regionOf(from, level), imageOf(to), regionOf(to, level), Filter::Nearest);
}

void TextureStore::copyFromAtlas(gfx::Commands& commands, const TextureStorage& storage) const {
    const gfx::Texture& copy = storageOf(*storage.standalone).image;
    commands.copy(pages_, {{storage.x, storage.y, storage.width, storage.height}, 0, storage.page}, copy, copy.whole());
    commands.makeMipmaps(copy);
    copyGivenLevels(commands, storage, storageOf(*storage.standalone));
}

void TextureStore::copyForTiles(gfx::Commands& commands, const TextureStorage& storage) {
    TextureStorage& tiles = *storage.tiles;
    const gfx::Region whole = storage.image.whole();
    commands.copy(storage.image, whole, tilePages_, {whole.rect, 0, tiles.page});
    tiles.changed = {0, 0, tiles.width, tiles.height};
    makeLevels(commands, std::array{&tiles});
    copyGivenLevels(commands, storage, tiles);
}

void TextureStore::flush(gfx::Commands& commands, uint32_t section) {
    if (!hasWritesBefore(section)) return;
    std::vector<TextureStorage*> changed;
    for (; hasWritesBefore(section); ++next_) {
        const Write& write = writes_[next_];
        // Nothing can draw it any more.
        const TextureStorage& alone =
            write.storage->standalone ? storageOf(*write.storage->standalone) : *write.storage;
        if (write.storage.use_count() == 1 && alone.image.data().use_count() <= 1) continue;
        apply(commands, write);
        changed.push_back(write.storage.get());
    }
    std::ranges::sort(changed);
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    makeLevels(commands, changed);
    for (const TextureStorage* storage : changed) {
        if (storage->tiles) copyForTiles(commands, *storage);
        if (storage->standalone) copyFromAtlas(commands, *storage);
    }
    if (next_ < writes_.size()) return;
    writes_.clear();
    next_ = queuedBytes_ = 0;
    stream_.submitted(device_->lastSubmitted() + 1);  // the one being recorded
}

void TextureStore::canvasChanged(gfx::Commands& commands, TextureStorage& canvas) {
    if (const std::shared_ptr<draw::Storage> whole = canvas.whole.lock())
        copySlice(commands, canvas, storageOf(*whole));
    if (!canvas.canvasOptions.value().mipmaps) return;
    canvas.changed = {0, 0, canvas.width, canvas.height};
    makeLevels(commands, std::array{&canvas});
}

gfx::Binding TextureStore::bindingOf(int binding, draw::Storage* own, bool repeats) {
    if (!own) return {binding};
    if (const TextureStorage& storage = storageOf(*own); storage.sampler)
        return {binding, {}, storage.image, *storage.sampler};
    const auto wrap = [&](int axis) {
        return !repeats ? gfx::Wrap::Clamp : own->mirrors[axis] ? gfx::Wrap::Mirror : gfx::Wrap::Repeat;
    };
    return {binding, {}, storageOf(*own).image, {.wrapU = wrap(0), .wrapV = wrap(1)}};
}

const gfx::Bindings& TextureStore::bindingsOf(draw::Storage* own, bool repeats) {
    if (!own) return noTextures_;
    gfx::Bindings& bindings = storageOf(*own).bindings[repeats];
    if (!bindings) bindings = {bindingOf(BindOwnTexture, own, repeats), {BindOwnEmissive}};
    return bindings;
}

}  // namespace corsac::render
