#pragma once

#include <corsac/math.hpp>

#include <optional>
#include <vector>

namespace corsac {

struct ShadowOptions {
    double distance = 128;  ///< reach along the view axis
    int cascades = 4;       ///< 1 to 4
    double split = 0.6;     ///< 0 spaces the cascades evenly, 1 logarithmically
    double blend = 0.1;     ///< the share of a cascade that fades into the next
    double filter = 2;      ///< spacing of the nine taps, in texels
    double bias = 0.0004;   ///< in map depth, which runs from 0 to 1
    double normalBias = 4;  ///< in texels, along the normal
    int size = 1024;        ///< texels along a side of each cascade
};

/// Directional if it has a `dir`, otherwise a point light at `pos`.
struct Light {
    std::optional<Vec3> dir;  ///< the way the light travels, of any length
    std::optional<Vec3> pos;
    double radius = 16;
    Color color;
    std::optional<ShadowOptions> shadows;  ///< the first directional light that has them casts
};

/// Active when `far` is greater than `near`.
struct Fog {
    Color color = {0.5, 0.5, 0.5};
    std::optional<double> near;  ///< a third of `far` unless given
    double far = 0;
};

struct Lighting {
    Color ambient = {0.2, 0.2, 0.2};
    std::vector<Light> lights;  ///< at most 8
    Fog fog;
};

}  // namespace corsac
