#pragma once

// In Lua, the colours that a fog's pair or a palette leaves out come from another value of the same call.

#include "base/refuse.hpp"
#include "lupa/errors.hpp"
#include "script/wire.hpp"

#include <corsac/draw.hpp>
#include <corsac/sky.hpp>

namespace corsac::script {

inline constexpr Color leftOut = {wire::Vector::absent, wire::Vector::absent, wire::Vector::absent};

inline Color overlaid(const Color& base, const Color& given) {
    const auto pick = [](double under, double over) { return over == wire::Vector::absent ? under : over; };
    return {pick(base.r, given.r), pick(base.g, given.g), pick(base.b, given.b)};
}

struct GivenFogColors {
    Color near = leftOut, far = leftOut;
};

struct GivenFog : Fog {
    std::optional<GivenFogColors> towardsSun, awayFromSun;
};

struct GivenLighting : Lighting {
    GivenFog fog;
};

inline void setLighting(Draw& draw, GivenLighting&& given) {
    const auto filled = [&](const std::optional<GivenFogColors>& pair) -> std::optional<FogColors> {
        if (!pair) return std::nullopt;
        return FogColors{overlaid(given.fog.color, pair->near), overlaid(given.fog.color, pair->far)};
    };
    Lighting& lighting = given;
    lighting.fog = given.fog;
    lighting.fog.towardsSun = filled(given.fog.towardsSun);
    lighting.fog.awayFromSun = filled(given.fog.awayFromSun);
    for (Light& light : lighting.lights) {
        // A light's table may hold fields of the game's own, such as the angle of its orbit.
        if (light.angle && light.pos.has_value() != light.dir.has_value()) {
            warnOnce("draw:setLighting: a light's angle is not read; a spot light needs a pos, a dir and an angle");
            light.angle.reset();
        }
        // lupa ignores the `pos` of a directional light.
        if (light.dir && !light.angle) light.pos.reset();
    }
    lupa::checkLighting(lighting);
    draw.setLighting(lighting);
}

inline void endShadowCasters(Draw& draw, const std::optional<std::array<int, 4>>& counts) {
    counts ? draw.endShadowCasters(*counts) : draw.endShadowCasters();
}

using PaletteColors = std::array<Color, sizeof(sky::Palette) / sizeof(Color)>;

struct PaletteChanges : sky::Palette {
    PaletteChanges() {
        PaletteColors colors;
        colors.fill(leftOut);
        static_cast<Palette&>(*this) = std::bit_cast<Palette>(colors);
    }

    Palette over(const Palette& base) const {
        auto colors = std::bit_cast<PaletteColors>(base);
        const auto changes = std::bit_cast<PaletteColors>(static_cast<const Palette&>(*this));
        for (std::size_t i = 0; i < colors.size(); ++i) colors[i] = overlaid(colors[i], changes[i]);
        return std::bit_cast<Palette>(colors);
    }
};

struct GivenSkyOptions : sky::Options {
    std::optional<PaletteChanges> palette;

    Options at(double hour) const {
        Options options = *this;
        if (palette) options.palette = palette->over(sky::palette(hour));
        return options;
    }
};

inline void setSky(Draw& draw, double hour, const GivenSkyOptions& options) { draw.setSky(hour, options.at(hour)); }

inline Lighting skyLighting(double hour, const GivenSkyOptions& options) {
    return sky::lighting(hour, options.at(hour));
}

inline sky::Palette blendPalettes(const sky::Palette& from, const PaletteChanges& to, double share) {
    return sky::blend(from, to.over(from), share);
}

struct GivenRamps : LightRamps, LightMapOptions {};

inline LightMap newLightMap(const GivenRamps& ramps) {
    return LightMap(static_cast<const LightRamps&>(ramps), static_cast<const LightMapOptions&>(ramps));
}

}  // namespace corsac::script
