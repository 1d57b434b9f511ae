#include "frame/physical.hpp"

#include "base/fail.hpp"
#include "frame/cube_map.hpp"
#include "frame/linear.hpp"
#include "frame/numbers.hpp"
#include "frame/post.hpp"

#include <algorithm>

namespace corsac::draw {

namespace {

constexpr const char* lightingCall = "draw:setLighting";

void checkEnvironment(const Environment& environment) {
    const auto& state = environment.panorama.data();
    if (!state) fail("{}: the environment has no panorama; load one with assets:panorama", lightingCall);
    if (!state->image)
        fail("{}: the panorama '{}' was released; load it again, or release it later", lightingCall, state->path);
    requireUsable(lightingCall, "environment.angle", environment.angle);
    if (!(environment.intensity >= 0 && environment.intensity <= 1e6))
        fail("{}: environment.intensity is {:g}; pass 0 to 1e+06, such as 1", lightingCall, environment.intensity);
    if (!(environment.blur >= 0 && environment.blur <= 1))
        fail("{}: environment.blur is {:g}; pass 0 to 1", lightingCall, environment.blur);
}

// Of the middle ninth of a face, which evens out the map's noise.
Color middleOf(const CubeMap& map, int face) {
    const int first = map.size / 3, end = map.size - first;
    Color sum{0, 0, 0};
    for (int row = first; row < end; ++row)
        for (int column = first; column < end; ++column) {
            const auto [r, g, b] = map.texels[(face * map.size + row) * map.size + column];
            sum = {sum.r + r, sum.g + g, sum.b + b};
        }
    return scaled(sum, 1.0 / ((end - first) * (end - first)));
}

// A light map's colours are made to be added to the ambient light as they are displayed. This is the linear light that
// makes a face turned to the sun as bright.
Color sunlightOf(const CubeMap& sunMap, const Color& ambient) {
    constexpr int towardsSun = 4;
    const Color sun = middleOf(sunMap, towardsSun), shade = toLinear(ambient);
    const Color lit = toLinear({ambient.r + sun.r, ambient.g + sun.g, ambient.b + sun.b});
    return {lit.r - shade.r, lit.g - shade.g, lit.b - shade.b};
}

// Ground of that colour, with what an average landscape sends back of the sun.
Color sunlit(const Color& ground, const SceneLighting& scene) {
    constexpr double albedo = 0.2;
    const SceneLight& sun = scene.lights[scene.sunLight];
    const Color shade = linearLight(ground),
                light = scaled(linearLight(sun.color), albedo * std::max(-sun.vector.y, 0.0));
    return displayLight({shade.r + light.r * scene.sunlight.r, shade.g + light.g * scene.sunlight.g,
                         shade.b + light.b * scene.sunlight.b});
}

}  // namespace

void addPhysical(const Lighting& lighting, SceneLighting& scene) {
    if (lighting.environment && !lighting.physical)
        fail("{}: an environment lights only a physical view; add physical = true", lightingCall);
    if (!lighting.physical) return;
    if (!(std::fabs(lighting.exposure) <= 32))
        fail("{}: exposure is {:g}; pass -32 to 32 stops, such as 1 for twice the light", lightingCall,
             lighting.exposure);
    scene.physical = true;
    scene.exposure = std::exp2(lighting.exposure);
    if (lighting.environment) {
        checkEnvironment(*lighting.environment);
        scene.environment = *lighting.environment;
        scene.panorama = lighting.environment->panorama.data()->image;
    }
    if (scene.sunMap) scene.sunlight = sunlightOf(*scene.sunMap, scene.ambient);
    scene.sunMap.reset();
    constexpr int down = 3;
    scene.ground = scene.ambientMap ? middleOf(*scene.ambientMap, down) : scene.ambient;
    if (scene.sunLight >= 0) scene.ground = sunlit(scene.ground, scene);
}

Color radianceOf(const SceneLighting& lighting, const Color& color) {
    return lighting.physical ? scaled(linearLight(color), lighting.exposure) : color;
}

std::array<float, 3> radianceOf(const SceneLighting& lighting, const PointLight& light) {
    const auto [r, g, b, a] =
        scaled(radianceOf(lighting, Color{light.color[0], light.color[1], light.color[2]}), light.intensity);
    return {float(r), float(g), float(b)};
}

// A glow would spread from what was raised.
bool keepsColors(const View& view) {
    const ScenePost* post = view.setup.post.get();
    if (!post) return !view.canvas || view.canvas->format == CanvasFormat::Rgba8;
    return post->physicalToneMap == ToneMap::Neutral && !post->options.bloom;
}

}  // namespace corsac::draw

namespace corsac {

Panorama::operator bool() const { return state_ && state_->image; }
int Panorama::width() const { return *this ? state_->image->width : 0; }
int Panorama::height() const { return *this ? state_->image->height : 0; }

void Panorama::release() {
    if (state_) state_->image.reset();
}

}  // namespace corsac
