#pragma once

#include <corsac/light_map.hpp>
#include <corsac/math.hpp>
#include <corsac/near_far.hpp>
#include <corsac/panorama.hpp>

#include <optional>
#include <vector>

namespace corsac {

/// A lamp reads only `filter`, `normalBias`, `size` and `clearance`.
struct ShadowOptions {
    double distance = 128;  ///< reach along the view axis
    int cascades = 4;       ///< 1 to 4
    double split = 0.6;     ///< 0 spaces the cascades evenly, 1 logarithmically
    double blend = 0.1;     ///< the share of a cascade that fades into the next
    double filter = 2;      ///< spacing of the nine taps, in texels
    double bias = 0.0004;   ///< as a share of a cascade's diameter plus 128 units
    double normalBias = 4;  ///< in texels, along the normal
    int size = 1024;        ///< texels along a side of each cascade; for a lamp, the most that a map has
    /// What is nearer than this to a lamp, as its bulb is, casts no shadow. Unless given, it is a fiftieth of the
    /// lamp's radius, and at most 0.1.
    std::optional<double> clearance;
};

/// A spot light if it has an `angle`. Otherwise it is a sun if it has a `dir`, or else a point light at `pos`.
struct Light {
    std::optional<Vec3> dir;  ///< the way the light travels, of any length
    std::optional<Vec3> pos;
    double radius = 16;
    Color color;
    std::optional<ShadowOptions> shadows;  ///< at most two suns can have them
    std::optional<double> angle;           ///< half of a spot light's cone, in radians; it needs a `pos` and a `dir`
    double softness = 0.2;                 ///< the outer share of `angle`, over which the light fades
    bool inverseSquare = false;  ///< a lamp's light falls with the square of the distance, and is `color` at 1 unit
};

/// For Draw::pointLight and Draw::spotLight. The fields are those of Light.
struct LampOptions {
    std::optional<ShadowOptions> shadows;
    double softness = 0.2;
    bool inverseSquare = false;
};

/// How the lights of a model's file are taken.
struct ModelLightOptions {
    double intensity = 1;  ///< multiplies their brightness
    std::optional<ShadowOptions> shadows;
    /// Of the lamps to which the file gives no range, in the model's units. Unless it is given, each reaches as far as
    /// its light can be seen.
    std::optional<double> radius;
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
    /// Physically based shading: linear light, materials of metal and roughness, and tone mapping. The two fields after
    /// it are for that alone.
    bool physical = false;
    double exposure = 0;                     ///< in stops: each doubles all light, but not the sky, fog or background
    std::optional<Environment> environment;  ///< lights the scene instead of `ambient` and the sky
};

}  // namespace corsac
