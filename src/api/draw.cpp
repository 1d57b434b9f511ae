// Frames, views, light and state.

#include "api/draw_impl.hpp"

#include "api/loading/advance.hpp"
#include "api/viewer.hpp"
#include "base/fail.hpp"
#include "base/refuse.hpp"
#include "base/tape.hpp"
#include "frame/optics.hpp"

#include <algorithm>

namespace corsac {

static auto fields(DrawStats& stats) {
    return std::tie(stats.drawCalls, stats.submissions, stats.visibleInstances, stats.shadowInstances, stats.triangles,
                    stats.shadowTriangles, stats.visibleEffects, stats.gpuMs, stats.waitMs, stats.gpuMemoryBytes,
                    stats.meshArenaBytes, stats.meshBytes);
}

namespace {

// The game's window is then a stand-in, and it draws off screen.
bool isReplayed() { return tape::isReplay() && tape::deck(); }

void compareWithRecording(const std::string& device) {
    static bool compared = false;
    if (!tape::deck() || std::exchange(compared, true)) return;
    if (const std::string recorded = tape::pass("device", [&] { return device; }); recorded != device)
        warn(fmt::format("--replay: it was recorded on {}, so some pixels may differ on {}", recorded, device));
}

[[noreturn]] void failUnended(const char* call) {
    fail("{}: beginBatch has no endBatch, so what was drawn after it was dropped; call endBatch", call);
}

int checkedSamples(int msaa) {
    if (msaa < 0) fail("Draw.new: msaa is {}; pass 1 for none, or a count of samples such as 4", msaa);
    return msaa;
}

}  // namespace

Draw::Impl::Impl(std::optional<Window> shown, const DrawOptions& options)
    : window(std::move(shown)), headlessSize{options.width, options.height},
      renderer(window && !isReplayed() ? &*window : nullptr, checkedSamples(options.msaa)) {
    const int most = renderer.maxTextureSize();
    if (!window && (std::min(options.width, options.height) < 1 || std::max(options.width, options.height) > most))
        fail("Draw.new: the size is {}x{}; pass 1 to {} for each side", options.width, options.height, most);
    isWatched = window && isReplayed() && tape::mode() == tape::Mode::ReplayInWindow;
    compareWithRecording(renderer.deviceName());
}

Draw::Impl::Impl(const Impl& under, std::vector<draw::Quad> room)
    : window(under.window), headlessSize(under.headlessSize), renderer(under.renderer), topQuads(std::move(room)) {}

std::span<draw::Quad> Draw::Impl::growQuads(std::size_t used) {
    if (!isOnTop()) return renderer.growQuads(used);
    topQuads.resize(2 * topQuads.size());
    return topQuads;
}

draw::TargetSize Draw::Impl::targetSize() {
    if (!window) return {headlessSize, headlessSize};
    const Size units{std::max(window->size().width, 1), std::max(window->size().height, 1)},
        pixels = window->pixelSize();
    return {units, pixels.width > 0 && pixels.height > 0 ? pixels : units};
}

void Draw::Impl::endFrame(const std::function<void(const draw::Frame&)>& render) {
    recorder.context.ensureOpen();
    layers.endFrame(recorder.context);
    records.endFrame();
    recorder.endFrame(render);
    layers.checkTiles(recorder.context);
}

const std::optional<Pixels>& Draw::Impl::lastFrame() {
    if (!captured) captured = renderer.takeCapture();
    return captured;
}

Draw::Draw(const DrawOptions& options) : Draw(std::make_shared<Impl>(std::nullopt, options)) {}
Draw::Draw(const Window& window, const DrawOptions& options) : Draw(std::make_shared<Impl>(window, options)) {}
Draw::Draw(std::shared_ptr<Impl> impl) : impl_(std::move(impl)), recorder_(&impl_->recorder) {
    impl_->current = &recorder_;
}
// Textures may keep the rest alive.
Draw::~Draw() {
    impl_->dropRecording();
    impl_->viewer.reset();
}

void Draw::beginFrame() {
    const bool wasRecording = impl_->dropRecording();
    recorder_->beginFrame();
    if (wasRecording) failUnended("draw:beginFrame");
}

void Draw::endFrame() {
    const bool wasRecording = impl_->dropRecording();
    impl_->endFrame([this](const draw::Frame& frame) {
        if (impl_->isOnTop()) return impl_->renderer.putOnTop(frame, std::span(impl_->topQuads).first(frame.quadCount));
        const std::optional<Window>& window = impl_->window;
        impl_->captured.reset();
        impl_->captureOwed = std::exchange(impl_->captureWanted, false) || !window;
        impl_->renderer.render(frame, window ? window->pixelSize() : impl_->headlessSize, window && window->vsync(),
                               impl_->captureOwed || impl_->capturesAll);
    });
    api::advanceLoads(*impl_);
    if (wasRecording) failUnended("draw:endFrame");
    if (!impl_->isWatched) return;
    if (!impl_->viewer) {
        impl_->isWatched = false;  // if there is no display, the error screen must not try again
        impl_->viewer = std::make_shared<api::Viewer>(targetSize());
        impl_->isWatched = true;
    }
    impl_->viewer->show(impl_->lastFrame());
}

void Draw::captureFrame() { impl_->captureWanted = true; }

std::optional<Pixels> Draw::capturePixels() {
    std::optional<Pixels> pixels = impl_->captureOwed ? impl_->lastFrame() : std::nullopt;
    impl_->captureOwed = false;
    return pixels;
}

void Draw::finish() { impl_->renderer.finish(); }
Size Draw::targetSize() const { return impl_->targetSize().units; }
Vec2 Draw::viewSize() const { return impl_->recorder.context.layout().size; }
void Draw::resize() { impl_->recorder.context.resize(); }
bool Draw::headless() const { return !impl_->window; }
Window* Draw::window() const { return impl_->window ? &*impl_->window : nullptr; }
std::string Draw::deviceName() const { return impl_->renderer.deviceName(); }
int Draw::maxTextureSize() const { return impl_->renderer.maxTextureSize(); }
DrawStats Draw::stats() const {
    return tape::pass("draw stats", [&] { return impl_->renderer.stats(); });
}

int Draw::instanceCount() const {
    const draw::Mark mark = impl_->recorder.context.batcher().mark();
    return static_cast<int>(mark.quads + mark.instances);
}

int Draw::drawRecordCount() const { return impl_->records.count(); }
int Draw::sceneRecords() const { return impl_->records.sceneCount(); }

void Draw::beginView(const ViewOptions& options) {
    impl_->frameRecorder("draw:beginView").beginView(options);
    impl_->records.beginView();
}

void Draw::endView() { impl_->frameRecorder("draw:endView").endView(); }

Rect Draw::split(int player, int players) const {
    if (players < 1 || players > 4) fail("draw:split: there are {} players; pass 1 to 4", players);
    if (player < 1 || player > players) fail("draw:split: there is no player {}; pass 1 to {}", player, players);
    const auto [width, height] = targetSize();
    const int left = std::max(width / 2, 1), lower = std::max(height / 2, 1);
    const bool onTop = player <= (players == 2 ? 1 : 2);
    Rect viewport{0, 0, double(width), double(height)};
    if (players > 1) {
        viewport.y = onTop ? lower : 0;
        viewport.height = onTop ? std::max(height - lower, 1) : lower;
    }
    if (players > 2) {
        viewport.x = player % 2 ? 0 : left;
        viewport.width = player % 2 ? left : std::max(width - left, 1);
    }
    return viewport;
}

void Draw::beginOverlay() {
    impl_->frameRecorder("draw:beginOverlay").beginOverlay();
    impl_->records.beginOverlay();
}

void Draw::setClearColor(double r, double g, double b, double a) {
    impl_->frameRecorder("draw:setClearColor").context.setClearColor({r, g, b, a});
}
void Draw::setCamera(const Camera& camera) { impl_->frameRecorder("draw:setCamera").scene.setCamera(camera); }
void Draw::setViewProjection(const Mat4& matrix) {
    impl_->frameRecorder("draw:setViewProjection").scene.setViewProjection(matrix);
}
void Draw::setOrtho() { impl_->frameRecorder("draw:setOrtho").flat.setOrtho(std::nullopt); }
void Draw::setOrtho(const OrthoOptions& options) { impl_->frameRecorder("draw:setOrtho").flat.setOrtho(options); }

Projection Draw::project(double x, double y, double z) const {
    draw::requireUsable("draw:project", "x y z", x, y, z);
    return draw::project(impl_->recorder.context.view(), impl_->recorder.context.target(), {x, y, z});
}

Ray Draw::pickRay(double x, double y) const {
    draw::requireUsable("draw:pickRay", "x y", x, y);
    return draw::pickRay(impl_->recorder.context.view(), impl_->recorder.context.target(), {x, y});
}

Vec2 Draw::windowToView(double x, double y) const {
    draw::requireUsable("draw:windowToView", "x y", x, y);
    const auto [units, pixels] = impl_->recorder.context.target();
    return impl_->recorder.context.layout().fromPixels(
        {x * pixels.width / units.width, y * pixels.height / units.height});
}

void Draw::setLighting(const Lighting& lighting) {
    const draw::SceneLighting checked = draw::checkedLighting(lighting);
    impl_->frameRecorder("draw:setLighting").scene.setLighting(checked);
}

void Draw::clearLighting() { impl_->frameRecorder("draw:clearLighting").scene.setLighting({}); }

void Draw::pointLight(double x, double y, double z, double radius, double intensity, const LampOptions& options) {
    constexpr const char* call = "draw:pointLight";
    impl_->frameRecorder(call).scene.lamp(call, {x, y, z}, std::nullopt, radius, intensity, options);
}

void Draw::spotLight(double x, double y, double z, double dx, double dy, double dz, double radius, double angle,
                     double intensity, const LampOptions& options) {
    constexpr const char* call = "draw:spotLight";
    impl_->frameRecorder(call).scene.lamp(call, {x, y, z}, draw::Cone{{dx, dy, dz}, angle}, radius, intensity, options);
}

void Draw::setSorting(bool sorts) { impl_->frameRecorder("draw:setSorting").scene.setSorting(sorts); }

void Draw::endShadowCasters() {
    recorder_->context.requireFrame("draw:endShadowCasters");
    impl_->records.endShadowCasters(std::nullopt);
}

void Draw::endShadowCasters(std::span<const int> counts) {
    recorder_->context.requireFrame("draw:endShadowCasters");
    impl_->records.endShadowCasters(counts);
}

std::optional<ShadowOptions> Draw::shadows() const {
    const draw::SceneLighting& lighting = impl_->recorder.context.view().setup.lighting;
    return lighting.caster >= 0 ? std::optional(lighting.shadows) : std::nullopt;
}

std::array<double, 4> Draw::shadowSplits() const { return draw::shadowSplitsOf(impl_->recorder.context.view().setup); }
std::optional<int> Draw::shadowRecords() const { return impl_->records.casterCount(); }

void Draw::setColor(double r, double g, double b, double a) { recorder_->context.setColor(r, g, b, a); }
void Draw::setColor(const Color& color) { setColor(color.r, color.g, color.b, color.a); }
Color Draw::color() const { return draw::unpackColor(recorder_->context.color()); }
void Draw::setTexture(const Image& image) { recorder_->context.setTexture(image.data()); }
void Draw::setTexture(int layer) { impl_->layers.select(recorder_->context, layer); }
void Draw::clearTexture() { recorder_->context.clearTexture(); }
void Draw::setTextureRect(double u0, double v0, double u1, double v1) {
    recorder_->context.setTextureRect({u0, v0, u1, v1});
}

int Draw::addTexture(int width, int height, std::span<const std::uint8_t> rgba, const TextureOptions& options) {
    return impl_->makeLayer("draw:addTexture", width, height, rgba, options).layer();
}

void Draw::setBlend(Blend blend) { recorder_->context.setBlend(blend); }

void Draw::setColorMask(bool r, bool g, bool b, bool a) {
    recorder_->context.change([&](draw::State& state) { state.batch.colorMask = r | g << 1 | b << 2 | a << 3; });
}

void Draw::clearColorMask() { setColorMask(true, true, true); }

void Draw::setCull(Cull cull) {
    using draw::Culling;
    const Culling culling = cull == Cull::Back ? Culling::Back : cull == Cull::Front ? Culling::Front : Culling::None;
    recorder_->context.change([&](draw::State& state) { state.batch.culling = culling; });
}

void Draw::setClip(double x, double y, double width, double height) { recorder_->flat.setClip({x, y, width, height}); }
void Draw::clearClip() { recorder_->context.setClip(std::nullopt); }
void Draw::beginMask(const BeginMaskOptions& options) { recorder_->context.beginMask(options); }
void Draw::endMask(const MaskOptions& options) { recorder_->context.endMask(options); }
void Draw::setMask(const MaskOptions& options) { recorder_->context.setMask(options); }
void Draw::clearMask() { recorder_->context.clearMask(); }

}  // namespace corsac
