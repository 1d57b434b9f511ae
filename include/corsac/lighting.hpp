#pragma once

#include <corsac/light_map.hpp>
#include <corsac/math.hpp>
#include <corsac/near_far.hpp>

#include <optional>
#include <vector>

namespace corsac {

struct ShadowOptions {
    double distance = 128;  ///< reach along the view axis
    int cascades = 4;       ///< 1 to 4
    double split = 0.6;     ///< 0 spaces the cascades evenly, 1 logarithmically
    double blend = 0.1;     ///< the share of a cascade that fades into the next
    double filter = 2;      ///< spacing of the nine taps, in texels
    double bias = 0.0004;   ///< as a share of a cascade's diameter plus 128 units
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

struct FogColors {
    Color near, far;  ///< where the fog starts, and where it is complete
};

/// Active when `far` is greater than `near`.
struct Fog {
    Color color = {0.5, 0.5, 0.5};
    std::optional<double> near;  ///< a third of `far` unless given
    double far = 0;
    std::optional<FogColors> towardsSun, awayFromSun;  ///< instead of `color`, when looking that way
    double curve = 2;  ///< the amount of fog is the share of the way from `near` to `far`, to this power
};

/// Fills a 3D view behind everything else. Its horizon has the fog's far colours, and the fog takes on its gradient.
struct Sky {
    Color middle = {0.42, 0.7, 0.92};  ///< part of the way up
    Color zenith = {0.17, 0.43, 0.82};
    Color sun = {1.6, 1.55, 1.35};   ///< of its disc
    Color glow = {0.4, 0.32, 0.14};  ///< added around the sun
    Color moon = {0, 0, 0};          ///< of a disc opposite the sun
    Color stars = {0, 0, 0};
    Color cloudLight = {1, 0.99, 0.95}, cloudShade = {0.7, 0.8, 0.92};
    double sunRadius = 0.04;  ///< of the sun and moon, in radians
    double clouds = 0;        ///< how much of the sky they cover, from 0 to 1
    double drift = 0;         ///< seconds for which they have moved
};

/// The sun is the light that casts shadows, or else the first directional light.
struct Lighting {
    Color ambient = {0.2, 0.2, 0.2};
    std::vector<Light> lights;  ///< at most 8
    Fog fog;
    std::optional<LightMap> sunMap;      ///< multiplies the sun's colour, instead of the cosine of the angle to it
    std::optional<LightMap> ambientMap;  ///< instead of `ambient`; it turns to the sun only about +Y
    std::optional<Vec3> sunDir;          ///< the sun's `dir` for the fog, sky and ambient map, if it is not the light's
    std::optional<Sky> sky;
};

}  // namespace corsac
