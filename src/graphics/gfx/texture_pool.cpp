#include "gfx/texture_pool.hpp"

#include <algorithm>

namespace corsac::gfx {

namespace {

constexpr int idleFramesKept = 8;
// A texture of a size further off than this more likely belongs to another view than to the same one before a resize.
constexpr double maxAreaRatio = 2;

}  // namespace

Texture TexturePool::get(const TextureOptions& options, int role) {
    auto closest = entries_.end();
    double least = maxAreaRatio;
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        if (entry->role != role) continue;
        TextureOptions other = entry->texture.options();
        if (other == options) {
            entry->idleFrames = 0;
            return entry->texture;
        }
        const double ratio = double(other.width) * other.height / options.width / options.height;
        other.width = options.width, other.height = options.height;
        if (entry->idleFrames > 0 && other == options && std::max(ratio, 1 / ratio) <= least)
            closest = entry, least = std::max(ratio, 1 / ratio);
    }
    Texture replaced;
    if (closest != entries_.end()) {
        replaced = std::move(closest->texture);
        entries_.erase(closest);
    }
    return entries_.emplace_back(Entry{device_->createTexture(options, std::move(replaced)), role}).texture;
}

void TexturePool::endFrame() {
    for (Entry& entry : entries_) ++entry.idleFrames;
    std::erase_if(entries_, [](const Entry& entry) { return entry.idleFrames > idleFramesKept; });
}

}  // namespace corsac::gfx
