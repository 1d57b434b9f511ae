#pragma once

// Light, fog and sky for a time of day, in one piece.

#include <corsac/lighting.hpp>

#include <string_view>

namespace corsac::sky {

/// The colours of one moment of the day.
struct Palette {
    Color light;    ///< on a face turned to the sun, or at night to the moon
    Color grazing;  ///< on a face that the light only brushes
    Color ambientUp, ambientSide, ambientDown;
    Color ambientSun;                              ///< added on the side where the sun is
    Color nearSun, farSun, nearAway, farAway;      ///< of the fog
    Color middle, zenith, sun, glow, moon, stars;  ///< as in Sky
    Color cloudLight, cloudShade;
};

struct Options {
    double distance = 300;                                   ///< at which land is lost in the fog
    std::optional<ShadowOptions> shadows = ShadowOptions{};  ///< nothing for none
    double heading = 0;    ///< turns the sun's path about +Y. At 0 it rises at +X, passes +Z and sets at -X
    double clouds = 0.45;  ///< as in Sky
    double drift = 0;      ///< as in Sky
    double noise = 0.05;   ///< as in LightMapOptions
    Filter filter = Filter::Nearest;
    std::optional<Palette> palette;  ///< instead of that of the hour
    bool physical = false;           ///< as in Lighting
};

/// The hour of a preset: "dawn", "noon", "dusk" or "night".
double hour(std::string_view preset);
/// The presets blended for an hour. The sun rises at 6 and sets at 18, and hours repeat every 24.
Palette palette(double hour);
/// `from` at 0 and `to` at 1.
Palette blend(const Palette& from, const Palette& to, double share);
/// What Draw::setSky sets. Change any part of it, and pass it to Draw::setLighting.
Lighting lighting(double hour, const Options& options = {});

}  // namespace corsac::sky
