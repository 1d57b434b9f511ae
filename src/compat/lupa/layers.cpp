#include "lupa/layers.hpp"

#include "base/fail.hpp"
#include "base/refuse.hpp"

#include <bit>

namespace corsac::lupa {

namespace {

constexpr draw::uint anyTile =
    draw::useCutout | draw::useBlending | draw::useAtlas | draw::useNearest | draw::useManyTaps | draw::useLargeTiles;

}  // namespace

void Layers::add(const std::shared_ptr<draw::Image>& whole) {
    draw::Surface& surface = *whole->surface;
    surface.layer = releasedTiles_ ? std::countr_zero(releasedTiles_) : next_++;
    releasedTiles_ &= releasedTiles_ - 1;
    // A lupa game may make its tiles' textures and keep nothing, since the first ones get known numbers.
    const bool mayBeTiles = surface.layer < static_cast<int>(draw::tileLayers) && !surface.storage->own;
    entries_[surface.layer] = {whole, mayBeTiles ? whole : nullptr};
    if (entries_.size() < sweepAt_) return;
    std::erase_if(entries_, [](const auto& entry) { return entry.second.image.expired(); });
    sweepAt_ = 2 * entries_.size() + 256;
}

void Layers::pin(const draw::Surface& surface) {
    if (const auto entry = entries_.find(surface.layer); entry != entries_.end())
        entry->second.pinned = entry->second.image.lock();
}

void Layers::remove(const draw::Surface& surface) {
    if (entries_.erase(surface.layer) && surface.layer < static_cast<int>(draw::tileLayers))
        releasedTiles_ |= std::uint64_t{1} << surface.layer;
}

std::shared_ptr<draw::Image> Layers::find(int layer) const {
    const auto entry = entries_.find(layer);
    return entry == entries_.end() ? nullptr : entry->second.image.lock();
}

void Layers::select(draw::Context& context, int layer) const {
    if (layer == -1) return context.clearTexture();
    if (const std::shared_ptr<draw::Image> image = find(layer)) return context.setTexture(image);
    if (layer >= 0 && layer < next_)
        fail("draw:setTexture: the texture of layer {} was released; make it again, or release it later", layer);
    fail("draw:setTexture: there is no layer {}, as {} textures have been made; pass what addTexture returned", layer,
         next_);
}

// What has been drawn keeps its tile paint, which is written again only if a later mesh needs the layer.
void Layers::textureChanged(const draw::Surface& surface) {
    if (surface.layer < 0 || surface.layer >= static_cast<int>(draw::tileLayers)) return;
    const std::uint64_t bit = added_ & std::uint64_t{1} << surface.layer;
    wanted_ &= ~bit;
    added_ &= ~bit;
}

draw::uint Layers::addTiles(draw::Context& context, const char* call, std::uint64_t layers) {
    if (std::exchange(frame_, context.frameId()) != context.frameId()) added_ = wanted_ = 0;
    wanted_ |= layers;
    addMissingTiles(context, layers);
    draw::uint uses = 0;
    for (; layers; layers &= layers - 1) {
        const int layer = std::countr_zero(layers);
        const bool added = added_ >> layer & 1;
        if (!added && layer < next_)
            fail("{}: the mesh's tiles name layer {}, whose texture was released or dropped; keep it while they do",
                 call, layer);
        // One that does not exist yet may be made before the frame ends.
        uses |= added ? uses_[layer] : anyTile;
    }
    return uses;
}

void Layers::endFrame(draw::Context& context) {
    if (frame_ == context.frameId()) addMissingTiles(context, wanted_);
}

void Layers::checkTiles(const draw::Context& context) const {
    const std::uint64_t missing = frame_ == context.frameId() ? wanted_ & ~added_ : 0;
    if (!missing) return;
    const int layer = std::countr_zero(missing);
    refuse(fmt::format("draw:endFrame: a mesh has a tile from {} to {}, and no texture has their layer, {}; load that "
                       "texture before the frame ends, or give -1 for no tile",
                       3 * layer, 3 * layer + 2, layer));
}

void Layers::addMissingTiles(draw::Context& context, std::uint64_t layers) {
    draw::Batcher& batcher = context.batcher();
    for (layers &= ~added_; layers; layers &= layers - 1) {
        const int layer = std::countr_zero(layers);
        const std::shared_ptr<draw::Image> image = find(layer);
        if (!image) continue;
        pin(*image->surface);
        const std::shared_ptr<draw::Storage> storage = atlasCopy_(*image->surface);
        batcher.hold(storage);
        batcher.hold(image->surface->storage);
        draw::Paint& paint = batcher.frame().paints[draw::firstTilePaint + layer];
        paint = paintOf(*image, *storage, {}, false);
        uses_[layer] = usesOf(paint, *image->surface);
        added_ |= std::uint64_t{1} << layer;
    }
}

}  // namespace corsac::lupa
