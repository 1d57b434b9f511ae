#include "base/fail.hpp"
#include "frame/recording/context.hpp"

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
    const Paint added = paintOf(image, storage, rect, uvOutside);
    batcher_.hold(surface.storage);
    const uint index = batcher_.addPaint(added);
    if (Listener* listener = batcher_.listener()) listener->paintAdded(index, image, rect, uvOutside);
    return {index, usesOf(added, surface), storage.own ? &storage : nullptr};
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
