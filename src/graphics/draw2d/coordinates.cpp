#include "base/fail.hpp"
#include "draw2d/quick.hpp"

#include <algorithm>

namespace corsac::draw {

void failOnTransform(const char* call) {
    fail("{}: the 2D transform takes it past ±{:g}; undo each transform with pop2D or reset2D", call, maxMagnitude);
}

void Recorder2D::push() {
    if (!tryPush())
        fail("draw:push2D: the stack is {} deep, which is its limit; give each push2D a pop2D", stack2DDepth);
}

void Recorder2D::pop() {
    if (!tryPop())
        fail("draw:pop2D: nothing has been pushed since the frame, view or overlay began, or since reset2D; give each "
             "pop2D a push2D");
}

void Recorder2D::translate(double x, double y) {
    requireUsable("draw:translate2D", "x y", x, y);
    if (!tryTranslate(x, y)) failOnTransform("draw:translate2D");
}

void Recorder2D::rotate(double angle) {
    requireUsable("draw:rotate2D", "angle", angle);
    if (!tryRotate(quickAngle(angle))) failOnTransform("draw:rotate2D");
}

void Recorder2D::scale(double x, double y) {
    requireUsable("draw:scale2D", "x y", x, y);
    if (!tryScale(x, y)) failOnTransform("draw:scale2D");
}

void Recorder2D::reset() {
    stack_.reset();
    setPlain(true);
}

void Recorder2D::setTransform(const char* call, const Affine2& transform) {
    if (!transform.usable()) failOnTransform(call);
    stack_.top() = transform;
    setPlain(false);
}

void Recorder2D::switchView(uint from, uint to) {
    if (from == 0) mainStack_ = stack_;
    if (to != 0) return reset();
    stack_ = mainStack_;
    setPlain(transform().isIdentity());
}

void Recorder2D::setOrtho(const std::optional<OrthoOptions>& options) {
    if (options) checkOrtho(*options);
    context_.changeView([&](View& view) {
        view.setup.overlayOrtho = options.value_or(OrthoOptions{});
        if (options && view.inOverlay) return;
        view.setup.lens = Lens::Flat;
        view.setup.ortho = view.setup.overlayOrtho;
    });
}

void Recorder2D::setClip(const Rect& rect) {
    requireUsable("draw:setClip", "x y width height", rect.x, rect.y, rect.width, rect.height);
    context_.setClip(clipOf(rect));
}

Rect Recorder2D::clipOf(const Rect& rect) const {
    const Vec2 center = transform().apply(rect.x + rect.width / 2, rect.y + rect.height / 2);
    const Vec2 across = transform().turn(std::max(rect.width, 0.0), 0);
    const Vec2 up = transform().turn(0, std::max(rect.height, 0.0));
    const double width = std::fabs(across.x) + std::fabs(up.x), height = std::fabs(across.y) + std::fabs(up.y);
    return {center.x - width / 2, center.y - height / 2, width, height};
}

Affine2 Recorder2D::toPixels() const {
    const Layout& shown = context_.drawnLayout();
    const Vec2 scale{shown.picture.width / shown.size.x,
                     shown.picture.height / (shown.yDown ? shown.size.y : -shown.size.y)};
    const auto& [across, up, offset] = transform();
    return {across * scale, up * scale, shown.toPixels(offset)};
}

}  // namespace corsac::draw
