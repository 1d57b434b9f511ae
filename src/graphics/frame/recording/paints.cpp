#include "base/fail.hpp"
#include "frame/recording/context.hpp"

#include <algorithm>

namespace corsac::draw {

void Context::failOnImage(const char* call, const Image* image) const {
    fail("{}: {} belongs to another Draw; load it with this Draw's assets", call,
         describe(*requireLive(call, image).surface));
}

void Context::findSelectedPaint(const char* call, bool uvOutside) {
    const Selection& texture = state_.texture;
    PaintRef found;
    if (!texture.image)
        ensureOpen();
    else if (!texture.surface->storage)
        fail("{}: {} is selected, but was released; call clearTexture or select another", call,
             describe(*texture.surface));
    else
        found = texture.rect ? addPaint(call, *texture.image, *texture.rect, uvOutside)
                             : paint(call, *texture.image, uvOutside);
    texture.cache[uvOutside] = {state_.paintStamp, found};
}

PaintRef Context::addPaint(const char* call, const Image& image, const UvRect& rect, bool uvOutside) {
    ensureOpen();
    const Surface& surface = *requireDrawable(call, &image).surface;
    Storage& storage = *surface.storage;
    if (view().drawsInto(storage))
        fail("{}: {} cannot be drawn into itself; call clearTexture, or draw it into a second canvas", call,
             describe(surface));
    Paint added = paintOf(image, storage, rect, uvOutside);
    Storage* own = storage.own ? &storage : nullptr;
    const auto [low, high] = std::minmax({rect.u0, rect.v0, rect.u1, rect.v1});
    // A pattern that is repeated in 2D often fills the picture, and a sampler repeats it three times as quickly.
    const bool isPattern = (low < 0 || high > 1) && isFlat() && added.info & (paintRepeatU | paintRepeatV) &&
                           !added.bandRows && image.width == surface.width && image.height == surface.height;
    if (const std::shared_ptr<Storage> copy =
            isPattern && !own ? textureBackend_->standalone(surface.storage) : nullptr) {
        added = paintOf(image, *copy, rect, uvOutside);
        own = copy.get();
    }
    batcher_.hold(surface.storage);
    const uint index = batcher_.addPaint(added);
    if (Listener* listener = batcher_.listener()) listener->paintAdded(index, image, rect, uvOutside);
    return {index, usesOf(added, surface), own};
}

uint Context::orderChange(const Surface& surface) {
    if (!open_ || surface.storage->usedIn != frame().stamp) return 0;
    batcher_.startSection();
    return section();
}

void Context::dropPaints() {
    change([](State& state) { state.paintStamp = newStamp(); });
}

}  // namespace corsac::draw
