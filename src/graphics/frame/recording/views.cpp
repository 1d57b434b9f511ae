#include "base/fail.hpp"
#include "frame/canvases.hpp"
#include "frame/colors.hpp"
#include "frame/recording/context.hpp"

#include <algorithm>

namespace corsac::draw {

namespace {

constexpr const char* beginView = "draw:beginView";

void checkViewport(const Rect& viewport) {
    constexpr double reach = 1e6;
    requireUsable(beginView, "viewport viewport", viewport.x, viewport.y);
    requirePositive(beginView, "the viewport's width", viewport.width);
    requirePositive(beginView, "the viewport's height", viewport.height);
    if (std::max({std::fabs(viewport.x), std::fabs(viewport.y), viewport.width, viewport.height}) > reach)
        fail("{}: the viewport reaches past {:g}; pass a rectangle on the target", beginView, reach);
}

// A canvas of floats may hold any numbers.
void checkClear(const char* call, const char* name, const Color& color, const Storage* canvas) {
    if (canvas && canvas->format != CanvasFormat::Rgba8 && canvas->format != CanvasFormat::Srgba8)
        return requireUsable(call, name, color);
    requireClampedColor(call, name, color);
}

}  // namespace

void Context::viewChanged() {
    const ViewSetup& setup = view().setup;
    const bool yDown = view().inOverlay ? setup.overlayOrtho.yDown : setup.lens == Lens::Flat && setup.ortho.yDown;
    change([&](State& state) {
        // An image's cached sprite is for one direction of y.
        if (std::exchange(state.yDown, yDown) != yDown) state.paintStamp = newStamp();
        state.flipShift = Pair{0, yDown ? 1.0 : 0};
        state.flipScale = Pair{1, yDown ? -1.0 : 1};
    });
}

void Context::checkView(const ViewOptions& options) {
    if (options.viewport) checkViewport(*options.viewport);
    const Storage* floats = nullptr;
    for (const Canvas* canvas : canvasesOf(options))
        if (const Storage& storage = *requireDrawable(beginView, canvas->data().get()).surface->storage;
            storage.format != CanvasFormat::Rgba8 && storage.format != CanvasFormat::Depth)
            floats = &storage;
    if (options.clear) checkClear(beginView, "clear", *options.clear, floats);
    checkCanvases(options);
    ensureOpen();
    if (frame().views.size() == maxViews)
        fail("{}: a frame holds at most {} views; spread them over frames", beginView, maxViews);
}

uint Context::addView(const ViewOptions& options) {
    Frame& to = batcher_.frame();
    View added{.viewport = options.viewport, .clear = options.clear};
    setCanvases(added, options);
    for (const Canvas* canvas : canvasesOf(options)) {
        const std::shared_ptr<Storage>& storage = canvas->data()->surface->storage;
        added.reusesCanvas |= storage->usedIn == to.stamp;
        batcher_.hold(storage);
        if (const std::shared_ptr<Storage> whole = storage->whole.lock()) {
            added.reusesCanvas |= whole->usedIn == to.stamp;
            batcher_.hold(whole);
        }
    }
    if (!added.canvas) added.setup = to.views[0].setup;
    to.views.push_back(std::move(added));
    if (to.effects.size() < to.views.size()) to.effects.emplace_back();
    to.distortions.resize(to.effects.size());
    return to.views.size() - 1;
}

void Context::enterView(uint index) {
    if (state_.view == 0)
        mainClip_ = state_.batch.clip, mainMasking_ = state_.batch.masking, mainRule_ = state_.batch.maskRule;
    change([&](State& state) {
        state.view = index;
        state.distorting = false;
        state.batch.clip = index == 0 ? mainClip_ : std::nullopt;
        state.batch.setMask(index == 0 ? mainMasking_ : Masking::Off, mainRule_);
    });
    viewChanged();
    // A paint made earlier may show the canvas that this view draws into.
    if (view().canvas) dropPaints();
    batcher_.startSection();
    batcher_.endRun();
}

void Context::enterOverlay() {
    ensureOpen();
    if (view().inOverlay)
        fail("draw:beginOverlay: this view's overlay has already begun; call it once a frame for each view");
    change([](State& state) {
        state.distorting = false;
        state.batch.clip.reset();
        state.batch.setMask(Masking::Off);
    });
    changeView([](View& view) { view.inOverlay = true; });
    batcher_.startSection();
    batcher_.endRun();
}

void Context::setClearColor(const Color& color) {
    requireUsable("draw:setClearColor", "r g b a", color.r, color.g, color.b, color.a);
    checkClear("draw:setClearColor", "the colour", color, view().canvas);
    changeView([&](View& view) { view.clear = color; });
}

void Context::resize() {
    batcher_.frame().window = backend_.targetSize();
    viewChanged();
}

void Context::failInOverlay(const char* call) { fail("{}: the overlay is 2D; draw it before beginOverlay", call); }

}  // namespace corsac::draw
