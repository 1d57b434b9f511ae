#pragma once

#include <corsac/math.hpp>
#include <corsac/near_far.hpp>

#include <optional>

namespace corsac {

struct Camera {
    Vec3 position;
    Vec3 target = {0, 0, 0};
    Vec3 up = {0, 1, 0};
    double fov = pi / 3;  ///< vertical, in radians
    double near = 0.1;
    double far = 1000;
    /// Makes the camera orthographic: it sees this many world units from bottom to top, and `fov` is not used.
    std::optional<double> orthoHeight;
};

/// The coordinates of 2D drawing. With no size they are the viewport's own units.
struct OrthoOptions {
    /// A virtual resolution, scaled to fit the viewport with black bars where the shapes differ. If only one is given,
    /// the other follows the viewport's shape.
    std::optional<double> width, height;
    bool yDown = false;         ///< the origin is at the top left
    bool pixelPerfect = false;  ///< scale by a whole number only
};

/// Where a point of the world shows, in the coordinates of the view's overlay.
struct Projection {
    double x = 0, y = 0;
    double depth = 0;      ///< distance in front of the camera; negative behind it
    bool visible = false;  ///< inside the view's frustum
};

struct Ray {
    Vec3 origin;
    Vec3 direction;    ///< of length 1
    double curve = 0;  ///< under Draw::setCurvature, a line of sight rises from the flat world's ground

    Vec3 at(double distance) const { return origin + direction * distance + Vec3{0, curve * distance * distance, 0}; }
};

}  // namespace corsac
