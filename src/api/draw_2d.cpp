#include "recorder/recorder.hpp"

namespace corsac {

using draw::requireNotNegative;
using draw::requireUsable;

void Draw::push2D() { recorder_->flat.push(); }
void Draw::pop2D() { recorder_->flat.pop(); }
void Draw::reset2D() { recorder_->flat.reset(); }
void Draw::translate2D(double x, double y) { recorder_->flat.translate(x, y); }
void Draw::rotate2D(double angle) { recorder_->flat.rotate(angle); }
void Draw::scale2D(double x, double y) { recorder_->flat.scale(x, y); }
void Draw::scale2D(double factor) { scale2D(factor, factor); }

void Draw::shear2D(double x, double y) {
    requireUsable("draw:shear2D", "x y", x, y);
    recorder_->flat.setTransform("draw:shear2D", recorder_->flat.transform().sheared(x, y));
}

void Draw::transform2D(const Mat4& matrix) {
    constexpr const char* call = "draw:transform2D";
    recorder_->flat.setTransform(call, recorder_->flat.transform().times(draw::requireAffine(call, matrix)));
}

void Draw::setMatrix2D(const Mat4& matrix) {
    constexpr const char* call = "draw:setMatrix2D";
    recorder_->flat.setTransform(call, draw::Affine2{}.times(draw::requireAffine(call, matrix)));
}

Mat4 Draw::matrix2D() const { return draw::matrixOf(recorder_->flat.transform()); }

void Draw::rect(double x, double y, double width, double height) { recorder_->flat.rect(x, y, width, height); }

void Draw::rect(double x, double y, double width, double height, const ShapeOptions& options) {
    recorder_->flat.roundedRect("draw:rect", {x, y, width, height}, 0, options.outline);
}

void Draw::roundedRect(double x, double y, double width, double height, double radius, const ShapeOptions& options) {
    recorder_->flat.roundedRect("draw:roundedRect", {x, y, width, height}, radius, options.outline);
}

void Draw::circle(double x, double y, double radius, const ShapeOptions& options) {
    constexpr const char* call = "draw:circle";
    requireUsable(call, "x y", x, y);
    requireNotNegative(call, "radius", radius);
    requireNotNegative(call, "outline", options.outline);
    recorder_->flat.ellipse(call, {x, y}, {radius, radius}, options.outline);
}

void Draw::ellipse(double x, double y, double radiusX, double radiusY, const ShapeOptions& options) {
    constexpr const char* call = "draw:ellipse";
    requireUsable(call, "x y", x, y);
    requireNotNegative(call, "radiusX", radiusX);
    requireNotNegative(call, "radiusY", radiusY);
    requireNotNegative(call, "outline", options.outline);
    recorder_->flat.ellipse(call, {x, y}, {radiusX, radiusY}, options.outline);
}

void Draw::arc(double x, double y, double radius, double from, double to, const ShapeOptions& options) {
    recorder_->flat.arc({x, y}, radius, from, to, options.outline);
}

void Draw::line(double x1, double y1, double x2, double y2, double width) {
    recorder_->flat.line({x1, y1}, {x2, y2}, width);
}

void Draw::sprite(const Image& image, double x, double y, double angle, double scale) {
    sprite(image, x, y, angle, scale, scale);
}

void Draw::sprite(const Image& image, double x, double y, double angle, double scaleX, double scaleY) {
    recorder_->flat.sprite(image.data().get(), x, y, angle, scaleX, scaleY);
}

}  // namespace corsac
