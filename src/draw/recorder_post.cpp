#include "draw/recorder.hpp"

#include "base/fail.hpp"
#include "draw/post.hpp"

namespace corsac::draw {

namespace {

void checkStrength(const char* call, double strength) {
    requireUsable(call, "strength", strength);
    if (std::fabs(strength) > 100) fail("{}: strength is {:g}; pass -100 to 100, such as 0.5", call, strength);
}

}  // namespace

void Recorder::setPost(const Post& post) {
    constexpr const char* call = "draw:setPost";
    if (post.shader) {
        const ShaderState& shader = requireLive(call, post.shader->data().get());
        if (shader.ownerId != id_)
            fail("{}: the shader '{}' belongs to another Draw; load it with this Draw's assets", call, shader.path);
        if (shader.program->post.empty())
            fail("{}: the shader '{}' has no post function; define void post(inout Post p) in it", call, shader.path);
    }
    view().setup.post = checkedPost(post);
    layoutChanged();
}

void Recorder::readPostShader() {
    const ScenePost* post = view().setup.post.get();
    if (!post || !post->options.shader) return;
    ShaderState& shader = *post->options.shader->data();
    if (!shader.program)
        fail("draw: the shader '{}' of setPost was released; call clearPost or setPost first", shader.path);
    view().postShading = batcher_.addShading(shader);
}

void Recorder::endPost() {
    Frame& frame = batcher_.frame();
    if (viewIndex_ != 0) {
        readPostShader();
        if (const auto& main = frame.views[0].setup.post; main && main->options.shader) enterView(0);
    }
    if (viewIndex_ == 0) readPostShader();
    for (std::size_t i = 0; i < frame.views.size(); ++i)
        if (auto& post = frame.views[i].setup.post; !post && !frame.distortions[i].items().empty())
            post = impliedPost();
}

void Recorder::beginDistortion() {
    effects("draw:beginDistortion");
    if (distorting_) fail("draw:beginDistortion: distortion has already begun; call endDistortion first");
    distorting_ = true;
}

void Recorder::endDistortion() {
    if (!batcher_.isOpen() || !distorting_)
        fail("draw:endDistortion: no distortion has begun in this view; call beginDistortion first");
    distorting_ = false;
}

void Recorder::distortion(const char* call, Vec3 at, double size, double parameter, double strength, uint kind) {
    requireUsable(call, "x y z", at.x, at.y, at.z);
    checkStrength(call, strength);
    effects(call);
    if (isFlat()) {
        const Vec2 point = transform2D().apply(at.x, at.y), side = transform2D().turn(size, 0);
        at = {point.x, point.y, 0};
        size = std::hypot(side.x, side.y);
    } else {
        at += modelOrigin();
    }
    *batcher_.frame().distortions[viewIndex_].add(1, {}, 0, true, section()) = {
        at, float(size), {float(parameter), float(size), float(strength)}, 0, effectMist | kind};
}

void Recorder::lens(const char* call, const PaintRef& paint, uint color, Vec2 corner, Vec2 across, Vec2 up) {
    const Vec2 middle = corner + (across + up) / 2, at = transform2D().apply(middle.x, middle.y);
    across = transform2D().turn(across.x, across.y);
    up = transform2D().turn(up.x, up.y);
    const auto angle = float(std::atan2(yDown_ ? -across.y : across.y, across.x));
    *effects(call).add(1, paint, 0, true, section()) = {{at.x, at.y, 0},
                                                        float(std::hypot(across.x, across.y)),
                                                        {angle, float(std::hypot(up.x, up.y)), 0},
                                                        color,
                                                        paint.index};
}

void Recorder::shockWave(const Vec3& at, double radius, double width, double strength) {
    constexpr const char* call = "draw:shockWave";
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "width", width);
    const double size = 2 * radius + width, share = width > 0 ? width / size : 0;
    distortion(call, at, share > 1e-6 ? size : 0, share, strength, distortionWave);
}

void Recorder::heatHaze(const Vec3& at, double size, double time, double strength) {
    constexpr const char* call = "draw:heatHaze";
    requireNotNegative(call, "size", size);
    requireUsable(call, "time", time);
    distortion(call, at, size, std::remainder(time, 2 * pi), strength, distortionHaze);
}

}  // namespace corsac::draw
