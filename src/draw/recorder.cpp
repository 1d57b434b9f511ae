#include "draw/recorder_quick.hpp"

#include "base/fail.hpp"
#include "draw/post.hpp"
#include "draw/primitives.hpp"

#include <algorithm>
#include <bit>

namespace corsac::draw {

Recorder::Recorder(Backend& backend) : backend_(backend), batcher_(backend), cube_(makeCube()), plane_(makePlane()) {
    view().clear = Color{0.1, 0.1, 0.1};
}

void Recorder::beginFrame() {
    batcher_.open();
    distorting_ = false;
    if (viewIndex_ != 0) stack2D_.reset();
    viewIndex_ = 0;
    paintStamp_ = newStamp();
    tilesAdded_ = tilesWanted_ = 0;
    refresh2D();
}

void Recorder::endFrame(const std::function<void(const Frame&)>& render) {
    batcher_.ensureOpen();
    endPost();
    addTiles(tilesWanted_ & ~tilesAdded_);
    if (!batcher_.frame().views[0].inOverlay) sceneRecords_ = static_cast<int>(batcher_.records().size());
    batcher_.close();
    const auto reset = [this] {
        batcher_.dropResources();
        paintStamp_ = newStamp();
        tilesAdded_ = tilesWanted_ = 0;
        viewIndex_ = 0;
        view().inOverlay = distorting_ = false;
        if (view().setup.post == impliedPost()) view().setup.post.reset();
        reset2D();
    };
    try {
        render(batcher_.frame());
    } catch (...) {
        reset();
        throw;
    }
    reset();
}

void Recorder::setColor(double r, double g, double b, double a) {
    if (trySetColor(r, g, b, a)) return;
    requireUsable("draw:setColor", "r g b a", r, g, b, a);
    color_ = packColor(r, g, b, a);
}

void Recorder::failOnImage(const char* call, const Image* image) const {
    fail("{}: {} belongs to another Draw; load it with this Draw's assets", call,
         describe(*requireLive(call, image).surface));
}

void Recorder::setTexture(int layer) {
    const std::shared_ptr<Image> image = layers_.find(layer);
    if (!image && layer >= 0 && layer < layers_.count())
        fail("draw:setTexture: the texture of layer {} was released; make it again, or release it later", layer);
    // lupa's own mark for no texture.
    if (!image && layer != -1)
        fail("draw:setTexture: there is no layer {}, as {} textures have been made; pass what addTexture returned",
             layer, layers_.count());
    select(image);
}

void Recorder::setTextureRect(const UvRect& rect) {
    requireUsable("draw:setTextureRect", "u0 v0 u1 v1", rect.u0, rect.v0, rect.u1, rect.v1);
    if (rect == textureRect_) return;
    textureRect_ = rect;
    wholeTexture_ = rect == UvRect{};
    forgetSelectedPaints();
}

void Recorder::findSelectedPaint(const char* call, bool uvOutside) {
    batcher_.endRepeats();
    PaintRef paint;
    if (!selected_)
        batcher_.ensureOpen();
    else if (!selectedSurface_->storage)
        fail("{}: {} is selected, but was released; call clearTexture or select another", call,
             describe(*selectedSurface_));
    else
        paint = wholeTexture_ ? wholePaint(call, *selected_, uvOutside)
                              : addPaint(call, *selected_, textureRect_, uvOutside);
    selectedPaints_[uvOutside] = {paintStamp_, paint};
}

PaintRef Recorder::addPaint(const char* call, const Image& image, const UvRect& rect, bool uvOutside) {
    batcher_.ensureOpen();
    const Surface& surface = *requireDrawable(call, &image).surface;
    Storage& storage = *surface.storage;
    if (&storage == view().canvas)
        fail("{}: {} cannot be drawn into itself; call clearTexture, or draw it into a second canvas", call,
             describe(surface));
    const Paint paint = paintOf(image, storage, rect, uvOutside);
    batcher_.hold(surface.storage);
    return {batcher_.addPaint(paint), usesOf(paint, surface), storage.own ? &storage : nullptr};
}

uint Recorder::tileUses(const char* call, std::uint64_t layers) {
    tilesWanted_ |= layers;
    addTiles(layers & ~tilesAdded_);
    uint uses = 0;
    for (; layers; layers &= layers - 1) {
        const int layer = std::countr_zero(layers);
        const bool added = tilesAdded_ >> layer & 1;
        if (!added && layer < layers_.count())
            fail("{}: the mesh's tiles name layer {}, whose texture was released or dropped; keep it while they do",
                 call, layer);
        // One that does not exist yet may be made before the frame ends.
        uses |= added ? tileUses_[layer] : useCutout | useBlending;
    }
    return uses;
}

void Recorder::addTiles(std::uint64_t layers) {
    for (; layers; layers &= layers - 1) {
        const int layer = std::countr_zero(layers);
        const std::shared_ptr<Image> image = layers_.find(layer);
        if (!image) continue;
        layers_.pin(*image->surface);
        const std::shared_ptr<Storage> storage = backend_.tileStorage(*image->surface);
        batcher_.hold(storage);
        batcher_.hold(image->surface->storage);
        Paint& paint = batcher_.frame().paints[firstTilePaint + layer];
        paint = paintOf(*image, *storage, {}, false);
        tileUses_[layer] = usesOf(paint, *image->surface);
        tilesAdded_ |= std::uint64_t{1} << layer;
    }
}

uint Recorder::orderChange(const Surface& surface) {
    const Frame& frame = batcher_.frame();
    if (!batcher_.isOpen() || surface.storage->usedIn != frame.stamp) return 0;
    batcher_.startSection(viewIndex_, view().inOverlay);
    return frame.sections.size() - 1;
}

void Recorder::textureChanged(const Surface& surface) {
    if (batcher_.isOpen()) paintStamp_ = newStamp();
    // What has been drawn keeps its tile paint, which is written again only if a later mesh needs the layer.
    if (surface.layer >= 0 && surface.layer < static_cast<int>(tileLayers)) {
        const std::uint64_t bit = std::uint64_t{1} << surface.layer;
        if (tilesAdded_ & bit) tilesWanted_ &= ~bit;
        tilesAdded_ &= ~bit;
    }
}

void Recorder::setBlend(Blend blend) {
    BatchState state = batcher_.state();
    state.blending = blend == Blend::Multiply  ? Blending::Multiply
                     : blend == Blend::Replace ? Blending::Replace
                                               : Blending::Over;
    batcher_.setState(state);
    blend_ = blend;
    batcher_.endRepeats();
    solid_.stamp = 0;
    blendStyle_ = styleOf(blend);
    blendUses_ = (blend == Blend::Alpha ? 0 : useBlending) | (blendStyle_ == styleAlpha ? 0 : useBlendModes);
}

void Recorder::setClip(const Rect& rect) {
    requireUsable("draw:setClip", "x y width height", rect.x, rect.y, rect.width, rect.height);
    batcher_.ensureOpen();
    // Under rotation it is the upright box around the corners.
    const Vec2 center = transform2D().apply(rect.x + rect.width / 2, rect.y + rect.height / 2);
    const Vec2 across = transform2D().turn(std::max(rect.width, 0.0), 0),
               up = transform2D().turn(0, std::max(rect.height, 0.0));
    const double width = std::fabs(across.x) + std::fabs(up.x), height = std::fabs(across.y) + std::fabs(up.y);
    BatchState state = batcher_.state();
    state.clip = Rect{center.x - width / 2, center.y - height / 2, width, height};
    batcher_.setState(state);
}

void Recorder::clearClip() {
    BatchState state = batcher_.state();
    state.clip.reset();
    batcher_.setState(state);
}

void Recorder::beginMask() {
    batcher_.ensureOpen();
    BatchState state = batcher_.state();
    if (state.masking == Masking::Write) fail("draw:beginMask: a mask is already being drawn; call endMask first");
    batcher_.eraseMask();
    // Views on the window share one stencil buffer.
    if (!view().canvas) mainMasking_ = Masking::Off;
    state.masking = Masking::Write;
    batcher_.setState(state);
}

void Recorder::endMask(bool invert) {
    BatchState state = batcher_.state();
    if (!batcher_.isOpen() || state.masking != Masking::Write)
        fail("draw:endMask: no mask is being drawn; call beginMask first");
    state.masking = invert ? Masking::Outside : Masking::Inside;
    batcher_.setState(state);
}

void Recorder::clearMask() {
    BatchState state = batcher_.state();
    state.masking = Masking::Off;
    batcher_.setState(state);
}

}  // namespace corsac::draw
