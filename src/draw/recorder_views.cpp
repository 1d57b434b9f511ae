#include "draw/recorder.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace corsac::draw {

namespace {

void checkViewport(const Rect& viewport) {
    constexpr const char* call = "draw:beginView";
    constexpr double reach = 1e6;
    requireUsable(call, "viewport viewport", viewport.x, viewport.y);
    requirePositive(call, "the viewport's width", viewport.width);
    requirePositive(call, "the viewport's height", viewport.height);
    if (std::max({std::fabs(viewport.x), std::fabs(viewport.y), viewport.width, viewport.height}) > reach)
        fail("{}: the viewport reaches past {:g}; pass a rectangle on the target", call, reach);
}

}  // namespace

TargetSize Recorder::target() const {
    return batcher_.isOpen() ? batcher_.frame().targetOf(view()) : backend_.targetSize();
}

Layout Recorder::layout() const { return layoutOf(view(), target(), view().inOverlay || !isFlat()); }

void Recorder::enterView(uint index) {
    BatchState state = batcher_.state();
    if (viewIndex_ == 0) {
        mainStack2D_ = stack2D_;
        mainClip_ = state.clip;
        mainMasking_ = state.masking;
    }
    viewIndex_ = index;
    distorting_ = false;
    stack2D_.reset();
    if (index == 0) stack2D_ = mainStack2D_;
    state.clip = index == 0 ? mainClip_ : std::nullopt;
    state.masking = index == 0 ? mainMasking_ : Masking::Off;
    batcher_.startSection(index, view().inOverlay);
    batcher_.setState(state);
    batcher_.endRecord();
    // A paint made earlier may show the canvas that this view draws into.
    if (view().canvas) paintStamp_ = newStamp();
    refresh2D();
}

void Recorder::beginView(const ViewOptions& options) {
    constexpr const char* call = "draw:beginView";
    if (options.viewport) checkViewport(*options.viewport);
    if (options.clear) requireUsable(call, "clear", *options.clear);
    const Surface* canvas =
        options.canvas ? requireDrawable(call, options.canvas->data().get()).surface.get() : nullptr;
    if (canvas && !canvas->isCanvas)
        fail("{}: {} is not a canvas; make one with assets:canvas", call, describe(*canvas));
    batcher_.ensureOpen();
    std::vector<View>& views = batcher_.frame().views;
    if (views.size() == maxViews) fail("{}: a frame holds at most {} views; spread them over frames", call, maxViews);

    if (viewIndex_ != 0) readPostShader();
    if (canvas) batcher_.hold(canvas->storage);
    views.push_back({.setup = canvas ? ViewSetup{} : views[0].setup,
                     .viewport = options.viewport,
                     .canvas = canvas ? canvas->storage.get() : nullptr,
                     .clear = options.clear,
                     .firstRecord = static_cast<uint>(batcher_.records().size())});
    std::vector<EffectList>& effects = batcher_.frame().effects;
    if (effects.size() < views.size()) effects.emplace_back();
    batcher_.frame().distortions.resize(effects.size());
    enterView(views.size() - 1);
}

void Recorder::endView() {
    if (viewIndex_ == 0) fail("draw:endView: no view has been begun; call beginView first");
    readPostShader();
    enterView(0);
}

void Recorder::beginOverlay() {
    batcher_.ensureOpen();
    if (view().inOverlay)
        fail("draw:beginOverlay: this view's overlay has already begun; call it once a frame for each view");
    view().inOverlay = true;
    distorting_ = false;
    if (viewIndex_ == 0) sceneRecords_ = static_cast<int>(batcher_.records().size());
    batcher_.startSection(viewIndex_, true);
    batcher_.endRecord();
    clearClip();
    clearMask();
    reset2D();
}

void Recorder::setClearColor(const Color& color) {
    requireUsable("draw:setClearColor", "r g b a", color.r, color.g, color.b, color.a);
    view().clear = color;
}

void Recorder::setCamera(const Camera& camera) {
    checkCamera(camera);
    ViewSetup& setup = view().setup;
    setup.lens = Lens::Camera;
    setup.camera = camera;
    setup.eye = camera.position;
    refresh2D();
}

void Recorder::setViewProjection(const Mat4& matrix) {
    for (const float element : matrix.m) requireUsable("draw:setViewProjection", "an element of the matrix", element);
    view().setup.lens = Lens::Matrix;
    view().setup.matrix = matrix;
    refresh2D();
}

void Recorder::setCurvature(double radius) {
    if (!(radius >= 1 && radius <= maxMagnitude))
        fail("draw:setCurvature: radius is {:g}; pass 1 to {:g}, or call clearCurvature", radius, maxMagnitude);
    view().setup.curvature = 1 / (2 * radius);
}

void Recorder::setOrtho(const std::optional<OrthoOptions>& options) {
    if (options) checkOrtho(*options);
    ViewSetup& setup = view().setup;
    setup.overlayOrtho = options.value_or(OrthoOptions{});
    if (!options || !view().inOverlay) {
        setup.lens = Lens::Flat;
        setup.ortho = setup.overlayOrtho;
    }
    refresh2D();
}

void Recorder::pointLight(const Vec3& position, double radius, double intensity) {
    constexpr const char* call = "draw:pointLight";
    requireUsable(call, "x y z", position.x, position.y, position.z);
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "intensity", intensity);
    batcher_.ensureOpen();
    if (view().pointLightCount == maxPointLights)
        fail("{}: a view holds at most {} point lights; leave out the faintest or the furthest", call, maxPointLights);
    ++view().pointLightCount;
    const Color color = unpackColor(color_);
    const double gain = intensity * color.a;
    if (radius > 1e-18)
        batcher_.frame().pointLights.push_back({position,
                                                float(radius),
                                                {float(color.r * gain), float(color.g * gain), float(color.b * gain)},
                                                viewIndex_});
}

void Recorder::endShadowCasters(std::optional<std::span<const int>> counts) {
    batcher_.ensureOpen();
    View& current = view();
    if (current.casterRecords)
        fail("draw:endShadowCasters: this view's casters have already ended; call it once a frame for each view");
    const SceneLighting& lighting = current.setup.lighting;
    for (int i = 0; counts && lighting.caster >= 0 && i < lighting.shadows.cascades; ++i)
        if (i >= std::ssize(*counts) || (*counts)[i] < 0)
            failAsLupa(fmt::format("endShadowCasters wants how many records cascade {} draws", i + 1),
                       "pass a count of 0 or more for each cascade, as read from draw.drawRecordCount");

    const std::span<const Mark> records = batcher_.records();
    current.casterRecords = records.size() - current.firstRecord;
    for (int i = 0; i < 4; ++i) {
        const bool limited =
            counts && i < std::ssize(*counts) && static_cast<uint>((*counts)[i]) < *current.casterRecords;
        current.casterEnds[i] = limited ? records[current.firstRecord + (*counts)[i]] : batcher_.mark();
    }
    batcher_.endRecord();
}

}  // namespace corsac::draw
