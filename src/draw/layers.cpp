#include "draw/layers.hpp"

#include <bit>

namespace corsac::draw {

void Layers::add(const std::shared_ptr<Image>& whole) {
    Surface& surface = *whole->surface;
    surface.layer = releasedTiles_ ? std::countr_zero(releasedTiles_) : next_++;
    releasedTiles_ &= releasedTiles_ - 1;
    // A lupa game may make its tiles' textures and keep nothing, since the first ones get known numbers.
    const bool mayBeTiles = surface.layer < static_cast<int>(tileLayers) && !surface.storage->own;
    entries_[surface.layer] = {whole, mayBeTiles ? whole : nullptr};
    if (entries_.size() < sweepAt_) return;
    std::erase_if(entries_, [](const auto& entry) { return entry.second.image.expired(); });
    sweepAt_ = 2 * entries_.size() + 256;
}

void Layers::pin(const Surface& surface) {
    if (const auto entry = entries_.find(surface.layer); entry != entries_.end())
        entry->second.pinned = entry->second.image.lock();
}

void Layers::remove(const Surface& surface) {
    if (entries_.erase(surface.layer) && surface.layer < static_cast<int>(tileLayers))
        releasedTiles_ |= std::uint64_t{1} << surface.layer;
}

std::shared_ptr<Image> Layers::find(int layer) const {
    const auto entry = entries_.find(layer);
    return entry == entries_.end() ? nullptr : entry->second.image.lock();
}

}  // namespace corsac::draw
