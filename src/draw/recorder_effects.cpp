#include "draw/recorder.hpp"

#include "base/fail.hpp"

namespace corsac::draw {

void Recorder::failOnEffect(const char* call) const {
    if (view().inOverlay) fail("{}: the overlay is 2D; draw it before beginOverlay", call);
    fail(R"({}: effects do not multiply or replace; call setBlend with "alpha", "premultiplied" or "add")", call);
}

EffectList& Recorder::effects(const char* call) {
    batcher_.ensureOpen();
    if (view().inOverlay) failOnEffect(call);
    return effectList();
}

[[gnu::always_inline]] inline void Recorder::effect(const char* call, const Vec3& at, Floats widthAndShape, uint kind,
                                                    uint uses) {
    const PaintRef& paint = selectedPaint(call, false);
    if (view().inOverlay || batcher_.state().blending != Blending::Over) [[unlikely]]
        failOnEffect(call);
    Effect& added = *effectList().add(1, paint, uses, blendStyle_ == styleAdd, section());
    prefetchToWrite<2048>(&added);
    added.position = at + modelOrigin();
    added.width = widthAndShape[0];
    added.shape = {widthAndShape[1], widthAndShape[2], widthAndShape[3]};
    added.color = color_, added.style = paint.index | blendStyle_ | kind;
}

[[gnu::flatten]] void Recorder::billboard(double x, double y, double z, double size, double angle) {
    constexpr const char* call = "draw:billboard";
    requireUsable(call, "x y z angle", x, y, z, angle);
    requireNotNegative(call, "size", size);
    const bool square = !selected_ || selected_->height == selected_->width;
    const double height = square ? size : size * selected_->height / selected_->width;
    if (std::fabs(angle) > 1e3) [[unlikely]]
        angle = std::remainder(angle, 2 * pi);
    effect(call, {x, y, z}, floatsOf(Pair{size, angle}, Pair{height, 0}), 0, 0);
}

[[gnu::flatten]] void Recorder::beam(const Vec3& from, const Vec3& to, double width) {
    constexpr const char* call = "draw:beam";
    requireUsable(call, "x1 y1 z1 x2 y2 z2", from.x, from.y, from.z, to.x, to.y, to.z);
    requireNotNegative(call, "width", width);
    const Vec3 along = to - from;
    effect(call, from, floatsOf(Pair{width, along.x}, Pair{along.y, along.z}), effectBeam, useBeams);
}

}  // namespace corsac::draw
