#include <corsac/sky.hpp>

#include "base/fail.hpp"
#include "frame/colors.hpp"
#include "frame/numbers.hpp"
#include "frame/ramp.hpp"

#include <corsac/vector.hpp>

#include <algorithm>
#include <bit>

namespace corsac::sky {

namespace {

constexpr Color none{0, 0, 0};

constexpr Palette dawn{.light = {1.05, 0.74, 0.46},
                       .grazing = {0.52, 0.30, 0.18},
                       .ambientUp = {0.42, 0.46, 0.66},
                       .ambientSide = {0.30, 0.34, 0.52},
                       .ambientDown = {0.22, 0.20, 0.34},
                       .ambientSun = {0.14, 0.07, 0.02},
                       .nearSun = {0.80, 0.50, 0.52},
                       .farSun = {1.00, 0.83, 0.60},
                       .nearAway = {0.30, 0.42, 0.62},
                       .farAway = {0.76, 0.70, 0.84},
                       .middle = {0.56, 0.70, 0.86},
                       .zenith = {0.24, 0.42, 0.72},
                       .sun = {2.4, 2.2, 1.6},
                       .glow = {0.40, 0.26, 0.10},
                       .moon = none,
                       .stars = none,
                       .cloudLight = {1.00, 0.86, 0.76},
                       .cloudShade = {0.66, 0.60, 0.78}};

constexpr Palette noon{.light = {0.66, 0.53, 0.34},
                       .grazing = {0.36, 0.27, 0.13},
                       .ambientUp = {0.44, 0.55, 0.78},
                       .ambientSide = {0.48, 0.53, 0.70},
                       .ambientDown = {0.48, 0.46, 0.50},
                       .ambientSun = {0.06, 0.04, 0.00},
                       .nearSun = {0.50, 0.70, 0.80},
                       .farSun = {0.93, 0.95, 0.88},
                       .nearAway = {0.30, 0.52, 0.76},
                       .farAway = {0.72, 0.86, 0.93},
                       .middle = {0.42, 0.70, 0.92},
                       .zenith = {0.17, 0.43, 0.82},
                       .sun = {1.6, 1.55, 1.35},
                       .glow = {0.40, 0.32, 0.14},
                       .moon = none,
                       .stars = none,
                       .cloudLight = {1.00, 0.99, 0.95},
                       .cloudShade = {0.70, 0.80, 0.92}};

constexpr Palette dusk{.light = {1.25, 0.66, 0.28},
                       .grazing = {0.62, 0.25, 0.10},
                       .ambientUp = {0.36, 0.40, 0.66},
                       .ambientSide = {0.31, 0.30, 0.52},
                       .ambientDown = {0.30, 0.20, 0.32},
                       .ambientSun = {0.20, 0.06, 0.00},
                       .nearSun = {0.66, 0.24, 0.36},
                       .farSun = {1.00, 0.62, 0.30},
                       .nearAway = {0.18, 0.22, 0.48},
                       .farAway = {0.62, 0.44, 0.64},
                       .middle = {0.52, 0.40, 0.64},
                       .zenith = {0.13, 0.18, 0.44},
                       .sun = {2.4, 2.1, 0.8},
                       .glow = {0.45, 0.26, 0.06},
                       .moon = none,
                       .stars = none,
                       .cloudLight = {1.00, 0.62, 0.44},
                       .cloudShade = {0.56, 0.34, 0.52}};

// The moon is opposite the sun, so the fog away from the sun is the brighter.
constexpr Palette night{.light = {0.18, 0.28, 0.46},
                        .grazing = {0.11, 0.18, 0.30},
                        .ambientUp = {0.10, 0.19, 0.38},
                        .ambientSide = {0.07, 0.14, 0.32},
                        .ambientDown = {0.05, 0.09, 0.22},
                        .ambientSun = none,
                        .nearSun = {0.05, 0.12, 0.28},
                        .farSun = {0.22, 0.28, 0.50},
                        .nearAway = {0.03, 0.12, 0.28},
                        .farAway = {0.22, 0.40, 0.56},
                        .middle = {0.07, 0.14, 0.33},
                        .zenith = {0.02, 0.03, 0.12},
                        .sun = {1.2, 0.6, 0.3},
                        .glow = none,
                        .moon = {0.92, 0.97, 1.0},
                        .stars = {0.95, 0.95, 1.0},
                        .cloudLight = {0.24, 0.34, 0.55},
                        .cloudShade = {0.10, 0.16, 0.35}};

struct Preset {
    std::string_view name;
    double hour;
};

constexpr std::array<Preset, 4> presets{{{"dawn", 6.8}, {"noon", 12}, {"dusk", 17.2}, {"night", 22}}};

struct Key {
    double hour;
    const Palette* palette;
};

constexpr std::array<Key, 10> day{{{0, &night},
                                   {4.6, &night},
                                   {6.3, &dawn},
                                   {7, &dawn},
                                   {9.5, &noon},
                                   {14.5, &noon},
                                   {17, &dusk},
                                   {17.8, &dusk},
                                   {19.4, &night},
                                   {24, &night}}};

// From straight up, at noon.
constexpr double sunTilt = 0.65;
// Over this much of the sine of its height, the sun or moon's light fades out, so that one can take over from the
// other.
constexpr double horizonFade = 0.1;

using Colors = std::array<Color, sizeof(Palette) / sizeof(Color)>;

struct Maps {
    Colors colors;
    LightMapOptions options;
    LightMap sun, ambient;
};

// The last are kept, so that the GPU gets new ones only while the colours change.
const Maps& mapsOf(const Palette& colors, const Options& options) {
    thread_local std::optional<Maps> last;
    const auto all = std::bit_cast<Colors>(colors);
    if (last && last->colors == all && last->options.filter == options.filter && last->options.noise == options.noise)
        return *last;
    const LightMapOptions grain{options.filter, options.noise};
    const LightRamps sun{.sun = {{none, none, colors.grazing, colors.light}, {0, 0.5, 0.58, 0.95}}, .size = 15};
    const LightRamps ambient{.sun = {{none, colors.ambientSun}, {0.4, 1}},
                             .up = {{colors.ambientDown, colors.ambientSide, colors.ambientUp}},
                             .size = 7};
    return last.emplace(Maps{all, grain, LightMap(sun, grain), LightMap(ambient, grain)});
}

double hourOfDay(const char* call, double hour) {
    draw::requireUsable(call, "hour", hour);
    return math::wrap(hour, 0, 24);
}

}  // namespace

double hour(std::string_view preset) {
    const auto* found = std::ranges::find(presets, preset, &Preset::name);
    if (found == presets.end())
        fail(R"(sky: there is no preset "{}"; use "dawn", "noon", "dusk" or "night", or an hour)", preset);
    return found->hour;
}

Palette blend(const Palette& from, const Palette& to, double share) {
    draw::requireUsable("sky.blend", "share", share);
    auto colors = std::bit_cast<Colors>(from);
    const auto others = std::bit_cast<Colors>(to);
    for (std::size_t i = 0; i < colors.size(); ++i) colors[i] = draw::mix(colors[i], others[i], share);
    return std::bit_cast<Palette>(colors);
}

Palette palette(double hour) {
    hour = hourOfDay("sky.palette", hour);
    const auto* next = std::ranges::upper_bound(day, hour, {}, &Key::hour);
    Palette colors = blend(*next[-1].palette, *next->palette, math::smoothstep(next[-1].hour, next->hour, hour));
    // In twilight, the direct light is already the moon's.
    if (hour < 6 || hour > 18) colors.light = night.light, colors.grazing = night.grazing;
    return colors;
}

Lighting lighting(double hour, const Options& options) {
    constexpr const char* call = "sky";
    hour = hourOfDay(call, hour);
    draw::requirePositive(call, "distance", options.distance);
    draw::requireUsable(call, "heading drift", options.heading, options.drift);
    for (const auto& [name, share] : {std::pair{"clouds", options.clouds}, {"noise", options.noise}})
        if (!(share >= 0 && share <= 1)) fail("{}: {} is {:g}; pass 0 to 1", call, name, share);
    const Palette colors = options.palette ? *options.palette : palette(hour);
    for (const Color& color : std::bit_cast<Colors>(colors))
        draw::requireLightColor(call, "a colour of the palette", color);

    const auto [east, rise] = math::fromAngle((hour - 6) * pi / 12);
    const Vec3 toSun =
        math::rotated({east, rise * std::cos(sunTilt), rise * std::sin(sunTilt)}, options.heading, {0, 1, 0});
    const double strength = math::smoothstep(0, horizonFade, std::fabs(toSun.y));
    const Maps& maps = mapsOf(colors, options);
    return {.ambient = colors.ambientSide,
            .lights = {{.dir = toSun.y >= 0 ? -toSun : toSun,
                        .color = {strength, strength, strength},
                        .shadows = options.shadows}},
            .fog = {.color = colors.farAway,
                    .near = 0,
                    .far = options.distance,
                    .towardsSun = FogColors{colors.nearSun, colors.farSun},
                    .awayFromSun = FogColors{colors.nearAway, colors.farAway},
                    .curve = 1.3},
            .sunMap = maps.sun,
            .ambientMap = maps.ambient,
            .sunDir = -toSun,
            .sky = Sky{.middle = colors.middle,
                       .zenith = colors.zenith,
                       .sun = colors.sun,
                       .glow = colors.glow,
                       .moon = colors.moon,
                       .stars = colors.stars,
                       .cloudLight = colors.cloudLight,
                       .cloudShade = colors.cloudShade,
                       .clouds = options.clouds,
                       .drift = options.drift},
            .physical = options.physical};
}

}  // namespace corsac::sky
