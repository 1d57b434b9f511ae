#include "base/fail.hpp"
#include "scene/recorder.hpp"

namespace corsac::draw {

[[gnu::always_inline]] inline void SceneRecorder::effect(const char* call, const Vec3& at, Floats widthAndShape,
                                                         uint kind, uint uses) {
    const State& state = context_.state();
    const PaintRef& paint = context_.selectedPaint(call);
    EffectList& list = context_.effectsOfOpenFrame(call);
    if (state.batch.blending != Blending::Over) [[unlikely]]
        fail(R"({}: effects have only three blends; call setBlend with "alpha", "premultiplied" or "add")", call);
    Effect& added = *list.add(1, paint, uses, state.blendStyle == styleAdd, context_.section());
    prefetchToWrite<2048>(&added);
    added.position = at + origin();
    added.width = widthAndShape[0];
    added.shape = {widthAndShape[1], widthAndShape[2], widthAndShape[3]};
    added.color = context_.color(), added.style = paint.index | state.blendStyle | kind;
}

[[gnu::flatten]] void SceneRecorder::billboard(double x, double y, double z, double size, double angle) {
    constexpr const char* call = "draw:billboard";
    requireUsable(call, "x y z angle", x, y, z, angle);
    requireNotNegative(call, "size", size);
    const Image* image = context_.state().texture.image.get();
    const bool square = !image || image->height == image->width;
    const double height = square ? size : size * image->height / image->width;
    if (std::fabs(angle) > 1e3) [[unlikely]]
        angle = std::remainder(angle, 2 * pi);
    effect(call, {x, y, z}, floatsOf(Pair{size, angle}, Pair{height, 0}), 0, 0);
}

[[gnu::flatten]] void SceneRecorder::beam(const Vec3& from, const Vec3& to, double width) {
    constexpr const char* call = "draw:beam";
    requireUsable(call, "x1 y1 z1 x2 y2 z2", from.x, from.y, from.z, to.x, to.y, to.z);
    requireNotNegative(call, "width", width);
    const Vec3 along = to - from;
    effect(call, from, floatsOf(Pair{width, along.x}, Pair{along.y, along.z}), effectBeam, useBeams);
}

}  // namespace corsac::draw
