#include "api/draw_impl.hpp"

namespace corsac {

using draw::requireNotNegative;
using draw::requireUsable;

void Draw::push2D() { impl_->recorder.push2D(); }
void Draw::pop2D() { impl_->recorder.pop2D(); }
void Draw::reset2D() { impl_->recorder.reset2D(); }

void Draw::translate2D(double x, double y) {
    requireUsable("draw:translate2D", "x y", x, y);
    impl_->recorder.setTransform2D("draw:translate2D", impl_->recorder.transform2D().translated(x, y));
}

void Draw::rotate2D(double angle) {
    requireUsable("draw:rotate2D", "angle", angle);
    impl_->recorder.setTransform2D("draw:rotate2D", impl_->recorder.transform2D().rotated(angle));
}

void Draw::scale2D(double x, double y) {
    requireUsable("draw:scale2D", "x y", x, y);
    impl_->recorder.setTransform2D("draw:scale2D", impl_->recorder.transform2D().scaled(x, y));
}

void Draw::scale2D(double factor) { scale2D(factor, factor); }

void Draw::rect(double x, double y, double width, double height) { impl_->recorder.rect(x, y, width, height); }

void Draw::rect(double x, double y, double width, double height, const ShapeOptions& options) {
    impl_->recorder.roundedRect("draw:rect", {x, y, width, height}, 0, options.outline);
}

void Draw::roundedRect(double x, double y, double width, double height, double radius, const ShapeOptions& options) {
    impl_->recorder.roundedRect("draw:roundedRect", {x, y, width, height}, radius, options.outline);
}

void Draw::circle(double x, double y, double radius, const ShapeOptions& options) {
    constexpr const char* call = "draw:circle";
    requireUsable(call, "x y", x, y);
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "outline", options.outline);
    impl_->recorder.ellipse(call, {x, y}, {radius, radius}, options.outline);
}

void Draw::ellipse(double x, double y, double radiusX, double radiusY, const ShapeOptions& options) {
    constexpr const char* call = "draw:ellipse";
    requireUsable(call, "x y", x, y);
    requireNotNegative(call, "radiusX", radiusX);
    requireNotNegative(call, "radiusY", radiusY);
    requireNotNegative(call, "outline", options.outline);
    impl_->recorder.ellipse(call, {x, y}, {radiusX, radiusY}, options.outline);
}

void Draw::arc(double x, double y, double radius, double from, double to, const ShapeOptions& options) {
    impl_->recorder.arc({x, y}, radius, from, to, options.outline);
}

void Draw::line(double x1, double y1, double x2, double y2, double width) {
    impl_->recorder.line({x1, y1}, {x2, y2}, width);
}

void Draw::sprite(const Image& image, double x, double y, double angle, double scale) {
    sprite(image, x, y, angle, scale, scale);
}

void Draw::sprite(const Image& image, double x, double y, double angle, double scaleX, double scaleY) {
    impl_->recorder.sprite(image.data().get(), x, y, angle, scaleX, scaleY);
}

}  // namespace corsac
