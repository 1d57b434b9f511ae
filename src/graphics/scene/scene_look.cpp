// The uniforms of the sun's maps, fog and sky, and of the point of view.

#include "scene/scene.hpp"

#include "frame/cube_map.hpp"
#include "frame/physical.hpp"

#include <corsac/vector.hpp>

#include <glm/mat4x4.hpp>

#include <algorithm>
#include <bit>

namespace corsac::render {

namespace {

using math::cross, math::normalized;

// Turns the world into axes whose +Z is `ahead`, and whose +Y is as near to up as that allows.
Float3x3 facing(const Vec3& ahead) {
    const Vec3 z = math::length(ahead) > 1e-9 ? normalized(ahead) : Vec3{0, 0, 1};
    const Vec3 x = std::fabs(z.y) < 1 - 1e-12 ? normalized(cross({0, 1, 0}, z)) : Vec3{1, 0, 0}, y = cross(z, x);
    return {{{float(x.x), float(y.x), float(z.x), 0},
             {float(x.y), float(y.y), float(z.y), 0},
             {float(x.z), float(y.z), float(z.z), 0}}};
}

float cellsOf(const draw::CubeMap& map) { return map.banded ? float(map.size) : 0; }

glm::dmat4 inverseOf(const draw::Matrix& matrix) { return glm::inverse(std::bit_cast<glm::dmat4>(matrix)); }

}  // namespace

void Scene::addLook() {
    const draw::SceneLighting& lighting = view.setup.lighting;
    LookUniforms& look = uniforms.look;
    const Vec3& toSun = lighting.toSun;
    look.toSun = toFloats(toSun);

    if (lighting.physical)
        addPhysical();
    else if (lighting.sunMap || lighting.ambientMap)
        flags |= draw::viewLightMaps;
    look.sunCells = lighting.sunMap ? cellsOf(*lighting.sunMap) : -1;
    if (lighting.sunMap) look.toSunMap = facing(-lighting.lights[lighting.sunLight].vector);
    look.ambientCells = lighting.ambientMap ? cellsOf(*lighting.ambientMap) : -1;
    look.toAmbientMap = facing({toSun.x, 0, toSun.z});

    if (!lighting.sunFog) return;
    flags |= draw::viewSunFog;
    look.fogCurve = float(lighting.fogCurve);
    look.nearSun = toFloats(lighting.towardsSun.near);
    look.farSun = toFloats(lighting.towardsSun.far);
    look.nearAway = toFloats(lighting.awayFromSun.near);
    look.farAway = toFloats(lighting.awayFromSun.far);

    if (!lighting.sky) return;
    const Sky& sky = *lighting.sky;
    look.hasSky = true;
    look.middle = toFloats(sky.middle);
    look.zenith = toFloats(sky.zenith);
    look.glow = toFloats(toSun == Vec3{} ? Color{0, 0, 0} : sky.glow);
    look.sun = toFloats(sky.sun);
    look.moon = toFloats(toSun == Vec3{} ? Color{0, 0, 0} : sky.moon);
    look.stars = toFloats(sky.stars);
    look.cloudLight = toFloats(sky.cloudLight);
    look.cloudShade = toFloats(sky.cloudShade);
    look.sunRadius = float(sky.sunRadius);
    look.clouds = float(sky.clouds);
    look.drift = float(math::wrap(sky.drift * 0.0008, 0, 1));
    look.toStars = facing(toSun);
}

void Scene::addPhysical() {
    const draw::SceneLighting& lighting = view.setup.lighting;
    const Environment& environment = lighting.environment;
    flags |= draw::viewPhysical | (lighting.hasSurroundings() ? draw::viewEnvironment : 0);
    uniforms.ambient = toFloats(draw::radianceOf(lighting, lighting.ambient));
    const Float3 sunlight = toFloats(lighting.sunlight);
    for (std::size_t i = 0; i < sunlight.size(); ++i) uniforms.sun.color[i] *= sunlight[i];
    const double scale = lighting.panorama ? lighting.panorama->scale * environment.intensity : 1;
    uniforms.physical = {.turn = {float(std::cos(environment.angle)), float(std::sin(environment.angle))},
                         .intensity = float(scale * lighting.exposure),
                         .blur = float(environment.blur),
                         .exposure = float(lighting.exposure),
                         .keepsColors = draw::keepsColors(view)};
}

Float4x4 Scene::fromTarget() const {
    draw::Matrix matrix;
    std::ranges::copy(toTarget, matrix.begin());
    return toFloats(std::bit_cast<draw::Matrix>(inverseOf(matrix)));
}

// What effects and fringes need to know of the camera. It comes from the matrix, which may be the game's own.
void Scene::addViewPoint() {
    const draw::Matrix& m = optics.toClip;
    const auto row = [&](int i) { return Vec3{m[i], m[4 + i], m[8 + i]}; };
    const Vec3 ahead = normalized(row(2));
    const auto across = [&](const Vec3& axis) { return toFloats(normalized(axis - ahead * math::dot(axis, ahead))); };
    LookUniforms& look = uniforms.look;
    look.right = across(row(0));
    look.up = across(row(1));

    // The ray through the middle of the picture, from the far plane to the near one, as homogeneous points.
    const glm::dmat4 fromClip = inverseOf(m);
    const glm::dvec4 far = fromClip[2] + fromClip[3], nearer = -fromClip[2];
    const auto along = [&](const glm::dvec4& point) { return float(math::dot({point.x, point.y, point.z}, ahead)); };
    look.depthTerms = {along(far), along(nearer), float(far.w), float(nearer.w)};
    const glm::vec4 eye = glm::normalize(nearer);
    look.viewPoint = {eye.x, eye.y, eye.z, eye.w};
}

}  // namespace corsac::render
