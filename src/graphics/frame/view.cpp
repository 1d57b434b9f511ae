#include "frame/view.hpp"

#include "base/fail.hpp"
#include "frame/colors.hpp"
#include "frame/frame.hpp"
#include "frame/numbers.hpp"
#include "frame/physical.hpp"
#include "frame/post.hpp"

#include <corsac/vector.hpp>

#include <algorithm>

namespace corsac::draw {

namespace {

constexpr const char* setLighting = "draw:setLighting";

SceneLight checkedLight(const Light& light) {
    requireLightColor(setLighting, "color", light.color);
    if (light.angle && !(light.dir && light.pos))
        fail("{}: a light has an angle but no {}; a spot light needs a pos, a dir and an angle", setLighting,
             light.dir ? "pos" : "dir");
    if (light.dir && !light.angle) {
        requireUsable(setLighting, "dir", *light.dir);
        const auto [x, y, z] = *light.dir;
        const double length = std::hypot(x, y, z);
        if (length < 1e-30)
            fail("{}: a light's dir has no length; pass the way that it travels, such as {{0, -1, 0}}", setLighting);
        return {true, {x / length, y / length, z / length}, 0, light.color};
    }
    if (!light.pos)
        fail("{}: a light has no dir and no pos; give a sun a dir, and a lamp a pos and a radius", setLighting);
    requireUsable(setLighting, "pos", *light.pos);
    requireUsable(setLighting, "radius", light.radius);
    return {false, *light.pos, std::max(light.radius, 1e-18), light.color};
}

// `checked` is not a sun.
Lamp lampOf(const Light& light, const SceneLight& checked) {
    const Color& color = checked.color;
    const PointLight point{checked.vector, float(checked.radius), {float(color.r), float(color.g), float(color.b)}, 0};
    return checkedLamp(setLighting, point, light.angle ? std::optional(Cone{*light.dir, *light.angle}) : std::nullopt,
                       {light.shadows, light.softness, light.inverseSquare});
}

void checkSky(const Sky& sky) {
    for (const Color& color : {sky.middle, sky.zenith, sky.cloudLight, sky.cloudShade})
        requireColor(setLighting, "a colour of the sky", color);
    for (const Color& color : {sky.sun, sky.glow, sky.moon, sky.stars})
        requireLightColor(setLighting, "a colour of the sky", color);
    requireUsable(setLighting, "sky.drift", sky.drift);
    if (!(sky.sunRadius >= 0 && sky.sunRadius <= 0.5))
        fail("{}: sky.sunRadius is {:g}; pass an angle in radians from 0 to 0.5", setLighting, sky.sunRadius);
    if (!(sky.clouds >= 0 && sky.clouds <= 1)) fail("{}: sky.clouds is {:g}; pass 0 to 1", setLighting, sky.clouds);
}

// For the light that is added next.
void addCaster(const ShadowOptions& options, SceneLighting& scene) {
    if (scene.secondCaster >= 0)
        fail("{}: three suns have shadows, and at most two can; take `shadows` from the weakest", setLighting);
    if (scene.caster < 0) {
        scene.caster = scene.lightCount;
        scene.shadows = options;
        return;
    }
    scene.secondCaster = scene.lightCount;
    scene.secondShadows = options;
    // Their maps are layers of one texture.
    scene.shadows.size = scene.secondShadows.size = std::max(scene.shadows.size, options.size);
}

// What follows the sun, for a scene that has its lights.
void addSun(const Lighting& lighting, SceneLighting& scene) {
    scene.sunLight = scene.caster;
    for (int i = 0; i < scene.lightCount && scene.sunLight < 0; ++i)
        if (scene.lights[i].directional) scene.sunLight = i;
    if (scene.sunLight >= 0) scene.toSun = -scene.lights[scene.sunLight].vector;
    if (lighting.sunDir) {
        requireUsable(setLighting, "sunDir", *lighting.sunDir);
        if (math::length(*lighting.sunDir) < 1e-30)
            fail("{}: sunDir has no length; pass the way that sunlight travels, such as {{0, -1, 0}}", setLighting);
        scene.toSun = -math::normalized(*lighting.sunDir);
    }
    if (lighting.sunMap && scene.sunLight < 0)
        fail("{}: there is a sunMap but no sun for it to follow; add a light that has a dir", setLighting);
    if (lighting.sunMap) scene.sunMap = lighting.sunMap->data();
    if (lighting.ambientMap) scene.ambientMap = lighting.ambientMap->data();

    const Fog& fog = lighting.fog;
    scene.sunFog = fog.towardsSun || fog.awayFromSun || fog.curve != 2 || lighting.sky;
    scene.towardsSun = fog.towardsSun.value_or(FogColors{fog.color, fog.color});
    scene.awayFromSun = fog.awayFromSun.value_or(FogColors{fog.color, fog.color});
    for (const auto& [name, pair] :
         {std::pair{"fog.towardsSun", scene.towardsSun}, {"fog.awayFromSun", scene.awayFromSun}})
        for (const Color& color : {pair.near, pair.far}) requireColor(setLighting, name, color);
    requirePositive(setLighting, "fog.curve", fog.curve);
    scene.fogCurve = fog.curve;
    if (lighting.sky) checkSky(*lighting.sky);
    scene.sky = lighting.sky;
}

// Where a picture of a fixed size shows inside `outer`, and its size once a side that is not given follows the shape.
std::pair<Rect, Vec2> fit(const Rect& outer, const OrthoOptions& fixed) {
    const auto [x, y, width, height] = outer;
    double scale =
        std::min(fixed.width ? width / *fixed.width : INFINITY, fixed.height ? height / *fixed.height : INFINITY);
    if (fixed.pixelPerfect && scale > 1) scale = std::floor(scale + 1e-9);
    const auto following = [&](double pixels) {
        return fixed.pixelPerfect ? std::max(1.0, std::floor(pixels / scale)) : pixels / scale;
    };
    const Vec2 size{fixed.width.value_or(following(width)), fixed.height.value_or(following(height))};
    const double shownWidth = std::clamp(std::round(size.x * scale), 1.0, width);
    const double shownHeight = std::clamp(std::round(size.y * scale), 1.0, height);
    return {
        {x + std::floor((width - shownWidth) / 2), y + std::floor((height - shownHeight) / 2), shownWidth, shownHeight},
        size};
}

void addPost(Layout& layout, const Post& post) {
    const Rect whole = layout.picture;
    Vec2 pixels = Vec2{whole.width, whole.height} * post.scale;
    if (post.width || post.height) {
        std::tie(layout.picture, pixels) =
            fit(whole, {.width = post.width, .height = post.height, .pixelPerfect = post.pixelPerfect});
        // A picture of another shape shows less of a 2D scene, rather than squeezing it.
        const Vec2 share{layout.picture.width / whole.width, layout.picture.height / whole.height};
        const Vec2 kept = share / std::max(share.x, share.y);
        if ((1 - kept.x) * whole.width + (1 - kept.y) * whole.height > 1.5) layout.size = layout.size * kept;
    }
    pixels *= std::min(maxPostSize / std::max(pixels.x, pixels.y), 1.0);
    layout.resolution = {int(std::max(std::round(pixels.x), 1.0)), int(std::max(std::round(pixels.y), 1.0))};
}

}  // namespace

void checkCamera(const Camera& camera) {
    constexpr const char* call = "draw:setCamera";
    requireUsable(call, "position", camera.position);
    requireUsable(call, "target", camera.target);
    requireUsable(call, "up", camera.up);
    requireUsable(call, "fov near far", camera.fov, camera.near, camera.far);
    if (camera.orthoHeight) {
        requirePositive(call, "orthoHeight", *camera.orthoHeight);
    } else {
        if (camera.fov < 1e-6 || camera.fov >= pi)
            fail("{}: fov is {:g}; pass an angle in radians between 0 and pi, such as math.rad(60)", call, camera.fov);
        requirePositive(call, "near", camera.near);
    }
    if (camera.far <= camera.near)
        fail("{}: far is {:g} and near is {:g}; make far the greater", call, camera.far, camera.near);
}

void checkOrtho(const OrthoOptions& options) {
    for (const auto& [name, size] : {std::pair{"width", options.width}, {"height", options.height}})
        if (size && !(*size >= 1e-6 && *size <= 1e9)) fail("draw:setOrtho: {} is {:g}; pass 1e-6 to 1e9", name, *size);
}

SceneLighting checkedLighting(const Lighting& lighting) {
    if (lighting.lights.size() > maxLights)
        fail("{}: there are {} lights; pass at most {}, and add others with pointLight", setLighting,
             lighting.lights.size(), maxLights);
    const Fog& fog = lighting.fog;
    SceneLighting scene{.enabled = true,
                        .ambient = lighting.ambient,
                        .fogColor = fog.color,
                        .fogNear = fog.near.value_or(fog.far / 3),
                        .fogFar = fog.far};
    requireColor(setLighting, "ambient", scene.ambient);
    requireColor(setLighting, "fog.color", scene.fogColor);
    requireUsable(setLighting, "fog.far fog.near", scene.fogFar, scene.fogNear);
    for (const Light& light : lighting.lights) {
        const SceneLight checked = checkedLight(light);
        if (checked.directional && light.shadows) addCaster(checkedShadows(setLighting, *light.shadows), scene);
        if (checked.directional || !(light.angle || light.shadows || light.inverseSquare))
            scene.lights[scene.lightCount++] = checked;
        else
            scene.lamps.push_back(lampOf(light, checked));
    }
    addSun(lighting, scene);
    addPhysical(lighting, scene);
    return scene;
}

bool View::drawsInto(const Storage& storage) const {
    return canvas == &storage || std::ranges::find(otherCanvases, &storage) != otherCanvases.end();
}

TargetSize Frame::targetOf(const View& view) const {
    if (!view.canvas) return window;
    const Size size{view.canvas->width, view.canvas->height};
    return {size, size};
}

Layout layoutOf(const View& view, const TargetSize& target, bool overlay) {
    const Rect units = view.viewport.value_or(Rect{0, 0, double(target.units.width), double(target.units.height)});
    const double scaleX = double(target.pixels.width) / target.units.width;
    const double scaleY = double(target.pixels.height) / target.units.height;
    // Edges are rounded, not sizes, so that neighbouring viewports meet.
    const double left = std::round(units.x * scaleX), bottom = std::round(units.y * scaleY);
    const double width = std::max(1.0, std::round((units.x + units.width) * scaleX) - left);
    const double height = std::max(1.0, std::round((units.y + units.height) * scaleY) - bottom);
    const Rect viewport{left, target.pixels.height - bottom - height, width, height};

    const OrthoOptions& ortho = overlay ? view.setup.overlayOrtho : view.setup.ortho;
    Layout layout{viewport, viewport, {units.width, units.height}, ortho.yDown};
    if (ortho.width || ortho.height) std::tie(layout.picture, layout.size) = fit(viewport, ortho);
    if (!overlay && view.setup.post) addPost(layout, view.setup.post->options);
    return layout;
}

Layout Layout::drawn() const {
    if (!resolution) return *this;
    const Rect all{0, 0, double(resolution->width), double(resolution->height)};
    return {all, all, size, yDown};
}

Vec2 Layout::toPixels(Vec2 point) const {
    const double down = yDown ? point.y : size.y - point.y;
    return {picture.x + point.x * picture.width / size.x, picture.y + down * picture.height / size.y};
}

Vec2 Layout::fromPixels(Vec2 pixel) const {
    const double down = (pixel.y - picture.y) * size.y / picture.height;
    return {(pixel.x - picture.x) * size.x / picture.width, yDown ? down : size.y - down};
}

}  // namespace corsac::draw
