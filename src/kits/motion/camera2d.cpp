#include <corsac/camera2d.hpp>

#include "base/fail.hpp"
#include "frame/numbers.hpp"
#include "recorder/recorder.hpp"

#include <corsac/draw.hpp>

#include <algorithm>

namespace corsac {

namespace {

constexpr std::size_t maxShakes = 16;

double checkedZoom(const char* call, double zoom) {
    if (!(zoom >= 1e-9 && zoom <= 1e9)) fail("{}: zoom is {}; pass a number above 0, such as 2", call, zoom);
    return zoom;
}

void checkCameraBounds(const char* call, const Rect& bounds) {
    draw::requireUsable(call, "x y", bounds.x, bounds.y);
    draw::requireNotNegative(call, "the bounds' width", bounds.width);
    draw::requireNotNegative(call, "the bounds' height", bounds.height);
}

void checkDeadZone(const char* call, Vec2 size) {
    draw::requireNotNegative(call, "the dead zone's width", size.x);
    draw::requireNotNegative(call, "the dead zone's height", size.y);
}

Vec2 checkedParallax(const char* call, double x, std::optional<double> y) {
    draw::requireUsable(call, "parallaxX parallaxY", x, y.value_or(x));
    return {x, y.value_or(x)};
}

Vec2 turnedBy(Vec2 point, double angle) {
    const double sine = std::sin(angle), cosine = std::cos(angle);
    return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

// From -1 to 1. Its waves have no common period, and are slow enough to show at 60 frames a second.
Vec2 trembleAt(double time) {
    return {0.65 * std::sin(83 * time + 1) + 0.35 * std::sin(131.7 * time + 2),
            0.65 * std::sin(97.3 * time + 4) + 0.35 * std::sin(59.1 * time + 5)};
}

}  // namespace

Camera2D::Camera2D(const Camera2DOptions& options)
    : options_(options), position_(options.position.value_or(Vec2{})), goal_(position_),
      isPlaced_(options.position.has_value()) {
    constexpr const char* call = "camera2d.new";
    draw::requireUsable(call, "position.x position.y angle", position_.x, position_.y, options.angle);
    checkedZoom(call, options.zoom);
    draw::requireNotNegative(call, "lag", options.lag);
    checkDeadZone(call, options.deadZone);
    if (options.bounds) checkCameraBounds(call, *options.bounds);
    draw::requireNotNegative(call, "the view's width", options.viewSize.x);
    draw::requireNotNegative(call, "the view's height", options.viewSize.y);
}

// Half the size of the box around the view, in the world.
Vec2 Camera2D::reach() const {
    const Vec2 half = options_.viewSize / (2 * options_.zoom);
    const double sine = std::fabs(std::sin(options_.angle)), cosine = std::fabs(std::cos(options_.angle));
    return {half.x * cosine + half.y * sine, half.x * sine + half.y * cosine};
}

Vec2 Camera2D::confined(Vec2 point) const {
    if (!options_.bounds) return point;
    const auto inside = [](double value, double start, double size, double half) {
        return start + (size > 2 * half ? std::clamp(value - start, half, size - half) : size / 2);
    };
    const Rect& bounds = *options_.bounds;
    const Vec2 half = reach();
    return {inside(point.x, bounds.x, bounds.width, half.x), inside(point.y, bounds.y, bounds.height, half.y)};
}

// What a layer has at the view's centre.
Vec2 Camera2D::eye(Vec2 parallax) const {
    double strength = 0;
    for (const Shake& shake : shakes_) strength = std::max(strength, shake.now());
    const Vec2 tremble = strength > 0 ? trembleAt(shakeTime_) * (strength / options_.zoom) : Vec2{};
    const Vec2 exact = (position() + tremble) * parallax;
    if (options_.snap == CameraSnap::None) return exact;
    // It is the view's corner that must be on the grid, which its centre is not if its size is odd.
    const double steps = options_.snap == CameraSnap::Screen ? options_.zoom * pixelsPerUnit_ : 1;
    const Vec2 half = options_.viewSize / (2 * options_.zoom), corner = (exact - half) * steps;
    return Vec2{std::floor(corner.x + 0.5), std::floor(corner.y + 0.5)} / steps + half;
}

void Camera2D::follow(double x, double y) {
    draw::requireUsable("camera:follow", "x y", x, y);
    if (!isPlaced_) setPosition(x, y);
    target_ = Vec2{x, y};
}

void Camera2D::setPosition(double x, double y) {
    draw::requireUsable("camera:setPosition", "x y", x, y);
    position_ = goal_ = {x, y};
    target_.reset();
    isPlaced_ = true;
}

Vec2 Camera2D::position() const { return confined(position_); }

void Camera2D::update(double dt) {
    draw::requireNotNegative("camera:update", "dt", dt);
    for (Shake& shake : shakes_) shake.left -= dt;
    std::erase_if(shakes_, [](const Shake& shake) { return shake.left <= 0; });
    if (!shakes_.empty()) shakeTime_ += dt;

    if (!target_) return;
    const Vec2 low = *target_ - options_.deadZone / 2, high = *target_ + options_.deadZone / 2;
    goal_ = confined({std::clamp(goal_.x, low.x, high.x), std::clamp(goal_.y, low.y, high.y)});
    position_ = goal_ + (position() - goal_) * (options_.lag > 0 ? std::exp(-dt / options_.lag) : 0);
}

void Camera2D::setZoom(double zoom) { options_.zoom = checkedZoom("camera:setZoom", zoom); }

void Camera2D::zoomAt(double zoom, double x, double y) {
    checkedZoom("camera:zoomAt", zoom);
    draw::requireUsable("camera:zoomAt", "x y", x, y);
    const Vec2 offset = turnedBy(Vec2{x, y} - options_.viewSize / 2, options_.angle);
    position_ = goal_ = position() + offset / options_.zoom - offset / zoom;
    options_.zoom = zoom;
}

void Camera2D::setAngle(double angle) {
    draw::requireUsable("camera:setAngle", "angle", angle);
    options_.angle = angle;
}

void Camera2D::setLag(double lag) {
    draw::requireNotNegative("camera:setLag", "lag", lag);
    options_.lag = lag;
}

void Camera2D::setDeadZone(double width, double height) {
    checkDeadZone("camera:setDeadZone", {width, height});
    options_.deadZone = {width, height};
}

void Camera2D::setBounds(double x, double y, double width, double height) {
    checkCameraBounds("camera:setBounds", {x, y, width, height});
    options_.bounds = Rect{x, y, width, height};
}

void Camera2D::clearBounds() { options_.bounds.reset(); }

void Camera2D::shake(double strength, double seconds) {
    draw::requireNotNegative("camera:shake", "strength", strength);
    draw::requireNotNegative("camera:shake", "seconds", seconds);
    if (seconds > 0) shakes_.push_back({strength, seconds, seconds});
    if (shakes_.size() > maxShakes) shakes_.erase(std::ranges::min_element(shakes_, {}, &Shake::now));
}

void Camera2D::clearShake() { shakes_.clear(); }

void Camera2D::push(Draw& draw, double parallaxX, std::optional<double> parallaxY) {
    const Vec2 parallax = checkedParallax("camera:push", parallaxX, parallaxY);
    const draw::Layout& layout = draw.recorder().context.drawnLayout();
    options_.viewSize = layout.size;
    if (layout.picture.width > 0 && layout.size.x > 0) pixelsPerUnit_ = layout.picture.width / layout.size.x;
    const Vec2 center = eye(parallax);
    draw::requireUsable("camera:push", "the layer's distance from the origin", std::hypot(center.x, center.y));
    draw.push2D();
    draw.translate2D(options_.viewSize.x / 2, options_.viewSize.y / 2);
    if (options_.angle != 0) draw.rotate2D(-options_.angle);
    draw.scale2D(options_.zoom);
    draw.translate2D(-center.x, -center.y);
}

Rect Camera2D::visible(double parallaxX, std::optional<double> parallaxY) const {
    const Vec2 center = eye(checkedParallax("camera:visible", parallaxX, parallaxY)), half = reach();
    return {center.x - half.x, center.y - half.y, 2 * half.x, 2 * half.y};
}

Vec2 Camera2D::toWorld(double x, double y) const {
    draw::requireUsable("camera:toWorld", "x y", x, y);
    return eye({1, 1}) + turnedBy(Vec2{x, y} - options_.viewSize / 2, options_.angle) / options_.zoom;
}

Vec2 Camera2D::toScreen(double x, double y) const {
    draw::requireUsable("camera:toScreen", "x y", x, y);
    return options_.viewSize / 2 + turnedBy(Vec2{x, y} - eye({1, 1}), -options_.angle) * options_.zoom;
}

}  // namespace corsac
