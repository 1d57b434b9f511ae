#pragma once

#include <corsac/math.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace corsac {

class Draw;

/// What a camera's place is rounded to when it is drawn through: whole pixels of the target, or whole world units.
enum class CameraSnap : std::uint8_t { None, Screen, World };

struct Camera2DOptions {
    std::optional<Vec2> position;  ///< what is at the view's centre. With none, the first `follow` jumps to its point
    double zoom = 1;               ///< view units for each world unit
    double angle = 0;
    double lag = 0.1;            ///< its distance from where it should be shrinks by a factor of e in these seconds
    Vec2 deadZone;               ///< the size of the box, in world units, inside which a target does not move it
    std::optional<Rect> bounds;  ///< the part of the world that it may show
    CameraSnap snap = CameraSnap::None;
    Vec2 viewSize;  ///< until the first `push` finds it
};

/// Looks at a 2D world. Screen coordinates are the view's own, as Input::pointer gives them.
class Camera2D {
public:
    explicit Camera2D(const Camera2DOptions& options = {});

    /// Sets the point that `update` moves towards.
    void follow(double x, double y);
    /// Jumps there, and stops following until the next `follow`.
    void setPosition(double x, double y);
    /// Inside the bounds, and without any shake.
    Vec2 position() const;
    void update(double dt);

    void setZoom(double zoom);
    /// Likewise, and keeps what is at that point of the screen there.
    void zoomAt(double zoom, double x, double y);
    double zoom() const { return options_.zoom; }
    void setAngle(double angle);
    double angle() const { return options_.angle; }
    void setLag(double lag);
    void setDeadZone(double width, double height);
    void setBounds(double x, double y, double width, double height);
    void clearBounds();

    /// Shakes by up to `strength` view units, and dies away. Of several shakes at once, the strongest shows.
    void shake(double strength, double seconds = 0.3);
    void clearShake();

    /// As Draw::push2D, and then what follows is in the world, until Draw::pop2D. A layer with a parallax under 1
    /// moves less than the camera, and so looks further away.
    void push(Draw& draw, double parallaxX = 1, std::optional<double> parallaxY = std::nullopt);
    /// The box around what shows of the world, or of such a layer.
    Rect visible(double parallaxX = 1, std::optional<double> parallaxY = std::nullopt) const;
    Vec2 toWorld(double x, double y) const;
    Vec2 toScreen(double x, double y) const;

private:
    struct Shake {
        double strength = 0, seconds = 0, left = 0;
        double now() const { return strength * (left / seconds); }
    };

    Vec2 reach() const;
    Vec2 confined(Vec2 point) const;
    Vec2 eye(Vec2 parallax) const;

    Camera2DOptions options_;
    Vec2 position_, goal_;
    std::optional<Vec2> target_;
    bool isPlaced_;
    double pixelsPerUnit_ = 1;  // of the view
    std::vector<Shake> shakes_;
    double shakeTime_ = 0;
};

}  // namespace corsac
