// Light maps, the sky, and the curve of the ground.

#include "script/look.hpp"

#include <corsac/sky.hpp>

#include <bit>

using namespace corsac;
using namespace corsac::script;

namespace {

void give(double* out, const Color& color) { std::ranges::copy(std::array{color.r, color.g, color.b}, out); }
void give(double* out, const Vec3& vector) { std::ranges::copy(std::array{vector.x, vector.y, vector.z}, out); }

template <class Make>
corsac_light_map* newMap(const Make& make) {
    return reinterpret_cast<corsac_light_map*>(created(make));
}

sky::Options optionsOf(const corsac_sky_options& from) {
    return {from.distance,
            from.hasShadows ? std::optional(shadowsOf(from.shadows)) : std::nullopt,
            from.heading,
            from.clouds,
            from.drift,
            from.noise,
            static_cast<Filter>(from.filter),
            from.hasPalette ? std::optional(std::bit_cast<sky::Palette>(from.palette)) : std::nullopt};
}

}  // namespace



corsac_light_map* corsac_light_map_new(const corsac_ramp* sun, const corsac_ramp* up, int size, int filter,
                                       double noise, int64_t seed) {
    return newMap([&] {
        return LightMap(LightRamps{rampOf<Color>(*sun), rampOf<Color>(*up), size},
                        {static_cast<Filter>(filter), noise, seed});
    });
}

corsac_light_map* corsac_assets_light_map(corsac_assets* assets, const char* path, int filter, double noise,
                                          int64_t seed) {
    return newMap([&] { return get(assets).lightMap(path, {static_cast<Filter>(filter), noise, seed}); });
}

void corsac_light_map_free(corsac_light_map* map) { delete &get(map); }

int corsac_light_map_size(const corsac_light_map* map) { return get(map).size(); }

int corsac_light_map_at(const corsac_light_map* map, double x, double y, double z, double* out3) {
    return guarded([&] { give(out3, get(map).at(x, y, z)); });
}

void corsac_sky_defaults(corsac_sky* sky, corsac_sky_options* options) {
    *sky = std::bit_cast<corsac_sky>(Sky{});
    const sky::Options from;
    *options = {from.distance, from.heading, from.clouds, from.drift, from.noise, static_cast<int>(from.filter)};
}

int corsac_sky_hour(const char* preset, double* hour) {
    return guarded([&] { *hour = sky::hour(preset); });
}

int corsac_sky_palette(double hour, corsac_palette* out) {
    return guarded([&] { *out = std::bit_cast<corsac_palette>(sky::palette(hour)); });
}

int corsac_sky_blend(corsac_palette* from, const corsac_palette* to, double share) {
    return guarded([&] {
        *from = std::bit_cast<corsac_palette>(
            sky::blend(std::bit_cast<sky::Palette>(*from), std::bit_cast<sky::Palette>(*to), share));
    });
}

int corsac_sky_lighting(double hour, const corsac_sky_options* options, corsac_lighting* out) {
    return guarded([&] {
        const Lighting from = sky::lighting(hour, optionsOf(*options));
        give(out->ambient, from.ambient);
        give(out->lights[0].vector, *from.lights[0].dir);
        give(out->lights[0].color, from.lights[0].color);
        give(out->fogColor, from.fog.color);
        give(out->towardsSun.near, from.fog.towardsSun->near);
        give(out->towardsSun.far, from.fog.towardsSun->far);
        give(out->awayFromSun.near, from.fog.awayFromSun->near);
        give(out->awayFromSun.far, from.fog.awayFromSun->far);
        give(out->sunDir, *from.sunDir);
        out->fogNear = *from.fog.near;
        out->fogFar = from.fog.far;
        out->fogCurve = from.fog.curve;
        out->sky = std::bit_cast<corsac_sky>(*from.sky);
        out->sunMap = newMap([&] { return *from.sunMap; });
        out->ambientMap = newMap([&] { return *from.ambientMap; });
    });
}

int corsac_draw_set_sky(corsac_draw* draw, double hour, const corsac_sky_options* options) {
    return guarded([&] { get(draw).setSky(hour, optionsOf(*options)); });
}
