#include "post/recorder.hpp"

#include "base/fail.hpp"
#include "frame/canvases.hpp"
#include "frame/post.hpp"

namespace corsac::draw {

namespace {

void checkStrength(const char* call, double strength) {
    requireUsable(call, "strength", strength);
    if (std::fabs(strength) > 100) fail("{}: strength is {:g}; pass -100 to 100, such as 0.5", call, strength);
}

}  // namespace

void PostRecorder::setPost(const Post& post) {
    constexpr const char* call = "draw:setPost";
    requireOneCanvas(call, context_.view());
    if (post.shader) {
        const ShaderState& shader = context_.requireOwn(call, post.shader->data().get());
        if (!shader.program->hasPost)
            fail("{}: the shader '{}' has no post function; define void post(inout Post p) in it", call, shader.path);
    }
    context_.changeView([checked = checkedPost(post)](View& view) { view.setup.post = checked; });
}

void PostRecorder::clearPost() {
    context_.changeView([](View& view) { view.setup.post.reset(); });
}

void PostRecorder::replaceTable(const ColorTable& old, std::shared_ptr<const ColorTable> table) {
    auto& post = context_.batcher().frame().views[0].setup.post;
    if (post && post->table.get() == &old)
        post = std::make_shared<ScenePost>(ScenePost{post->options, std::move(table), post->physicalToneMap});
}

bool PostRecorder::hasShader(const View& view) { return view.setup.post && view.setup.post->options.shader; }

void PostRecorder::endView() {
    const ScenePost* post = context_.view().setup.post.get();
    if (!post || !post->options.shader) return;
    ShaderState& shader = *post->options.shader->data();
    if (!shader.program)
        fail("draw: the shader '{}' of setPost was released; call clearPost or setPost first", shader.path);
    context_.changeView([shading = context_.batcher().addShading(shader)](View& view) { view.postShading = shading; });
}

void PostRecorder::addImplied() {
    Frame& frame = context_.batcher().frame();
    for (std::size_t i = 0; i < frame.views.size(); ++i) {
        View& view = frame.views[i];
        // A view that cannot have post-processing tone maps each shape as it draws it.
        const bool toneMaps = view.setup.lighting.physical && !view.depth && view.otherCanvases.empty();
        if (!view.setup.post && (toneMaps || !frame.distortions[i].items().empty())) view.setup.post = impliedPost();
    }
}

void PostRecorder::removeImplied() {
    if (context_.view().setup.post == impliedPost()) clearPost();
}

void PostRecorder::beginDistortion() {
    context_.effects("draw:beginDistortion");
    requireOneCanvas("draw:beginDistortion", context_.view());
    if (context_.state().distorting)
        fail("draw:beginDistortion: distortion has already begun; call endDistortion first");
    context_.change([](State& state) { state.distorting = true; });
}

void PostRecorder::endDistortion() {
    if (!context_.isOpen() || !context_.state().distorting)
        fail("draw:endDistortion: no distortion has begun in this view; call beginDistortion first");
    context_.change([](State& state) { state.distorting = false; });
}

void PostRecorder::distortion(const char* call, Vec3 at, double size, double parameter, double strength, uint kind) {
    requireUsable(call, "x y z", at.x, at.y, at.z);
    checkStrength(call, strength);
    context_.effects(call);
    requireOneCanvas(call, context_.view());
    if (context_.isFlat()) {
        const Vec2 point = flat_.transform().apply(at.x, at.y), side = flat_.transform().turn(size, 0);
        at = {point.x, point.y, 0};
        size = std::hypot(side.x, side.y);
    } else {
        at += scene_.origin();
    }
    EffectList& list = context_.batcher().frame().distortions[context_.state().view];
    *list.add(1, {}, 0, true, context_.section()) = {
        at, float(size), {float(parameter), float(size), float(strength)}, 0, effectMist | kind};
}

void PostRecorder::shockWave(const Vec3& at, double radius, double width, double strength) {
    constexpr const char* call = "draw:shockWave";
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "width", width);
    const double size = 2 * radius + width, share = width > 0 ? width / size : 0;
    distortion(call, at, share > 1e-6 ? size : 0, share, strength, distortionWave);
}

void PostRecorder::heatHaze(const Vec3& at, double size, double time, double strength) {
    constexpr const char* call = "draw:heatHaze";
    requireNotNegative(call, "size", size);
    requireUsable(call, "time", time);
    distortion(call, at, size, std::remainder(time, 2 * pi), strength, distortionHaze);
}

}  // namespace corsac::draw
