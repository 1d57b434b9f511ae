#include "scene/scene.hpp"

#include "frame/physical.hpp"
#include "frame/post.hpp"
#include "scene/sphere_sight.hpp"

#include <algorithm>

namespace corsac::render {

namespace {

// Scales and shifts x, y and z as they are after the division by w.
Float4x4 remapped(draw::Matrix matrix, const Vec3& scale, const Vec3& shift) {
    for (std::size_t column = 0; column < 16; column += 4) {
        const double w = matrix[column + 3];
        matrix[column] = matrix[column] * scale.x + w * shift.x;
        matrix[column + 1] = matrix[column + 1] * scale.y + w * shift.y;
        matrix[column + 2] = matrix[column + 2] * scale.z + w * shift.z;
    }
    return render::toFloats(matrix);
}

}  // namespace

Rect intersection(const Rect& a, const Rect& b) {
    const double x = std::clamp(a.x, b.x, b.x + b.width), y = std::clamp(a.y, b.y, b.y + b.height);
    return {x, y, std::clamp(a.x + a.width, x, b.x + b.width) - x, std::clamp(a.y + a.height, y, b.y + b.height) - y};
}

Float4x4 toFloats(const draw::Matrix& matrix) {
    Float4x4 floats;
    std::ranges::transform(matrix, floats.begin(), [](double value) { return static_cast<float>(value); });
    return floats;
}

Scene::Scene(const draw::Frame& frame, const draw::Section& section, Size targetPixels, int samples, bool onTarget)
    : viewIndex(section.view), view(frame.views[section.view]), overlay(section.overlay),
      placed(draw::layoutOf(view, {frame.targetOf(view).units, targetPixels}, overlay)),
      layout(onTarget ? placed : placed.drawn()),
      pixels(onTarget ? targetPixels : placed.resolution.value_or(targetPixels)),
      shown(intersection(layout.picture, {0, 0, double(pixels.width), double(pixels.height)})),
      optics(draw::opticsOf(view.setup, placed, overlay)) {
    const auto& [x, y, width, height] = layout.picture;
    const double across = pixels.width, down = pixels.height;
    toTarget = remapped(optics.toClip, {width / across, -height / down, -1},
                        {(2 * x + width) / across - 1, (2 * y + height) / down - 1, 1});

    uniforms.eye = toFloats(optics.eye);
    uniforms.origin = toFloats(optics.origin);
    // With several samples, all of an edge pixel must be inside the quad, or its coverage would count twice.
    uniforms.edgeMargin = samples > 1 ? 1.25F : 0.5F;
    uniforms.halfTarget = {float(across / 2), float(down / 2)};
    uniforms.isCanvas = view.canvas != nullptr;
    uniforms.ambient = {1, 1, 1};
    if (optics.perspective) flags |= draw::viewPerspective;
    // Sprites of their own size leave it to the view to say whether it shows them smaller.
    if (std::min(std::abs(toTarget[0]) * across, std::abs(toTarget[5]) * down) < 1.999) flags |= draw::viewShrinks;
    uniforms.look.curvature = float(optics.curvature.rate);
    if (optics.curvature.rate != 0) flags |= draw::viewCurvature;
    if (overlay) return;
    addViewPoint();
    if (view.setup.lighting.enabled) addLighting();
    for (std::size_t i = 0; i < view.lampCount(); ++i)
        lampFlags |= draw::viewLamps | (view.lamp(i).options.shadows ? draw::viewLampShadows : 0);
    if (const draw::ScenePost* post = view.setup.post.get();
        post && post->options.ambientOcclusion && optics.perspective && !onTarget)
        addOcclusion(*post->options.ambientOcclusion);
}

void Scene::addOcclusion(const AmbientOcclusion& options) {
    flags |= draw::viewLights | draw::viewOcclusion;
    occlusionSize = {int(std::ceil(pixels.width * options.scale)), int(std::ceil(pixels.height * options.scale))};
    // With w along the view axis, depth is 1 - z / w, and a texel's size grows with w.
    const auto lengthOfRow = [&](int row) { return math::length(matrixRow(optics.toClip, row).normal); };
    const double texel = 2 / (lengthOfRow(1) * occlusionSize.height), z = lengthOfRow(2), w = lengthOfRow(3);
    uniforms.occlusion = {float(occlusionSize.width) / float(pixels.width),
                          float(occlusionSize.height) / float(pixels.height), float(texel * std::abs(z - w)),
                          float(texel * w)};
}

void Scene::addLighting() {
    const draw::SceneLighting& lighting = view.setup.lighting;
    flags |= draw::viewLights;
    uniforms.ambient = toFloats(lighting.ambient);
    uniforms.fogColor = toFloats(lighting.fogColor);
    uniforms.fogNear = float(lighting.fogNear);
    uniforms.fogPerUnit =
        lighting.fogFar > lighting.fogNear ? float(1 / std::max(lighting.fogFar - lighting.fogNear, 1e-18)) : 0;
    for (int i = 0; i < lighting.lightCount; ++i) {
        const auto& [directional, v, radius, given] = lighting.lights[i];
        const Color color = draw::radianceOf(lighting, given);
        const Vec3& origin = optics.origin;
        const LightRecord record{directional ? Float4{float(-v.x), float(-v.y), float(-v.z), 0}
                                             : Float4{float(v.x - origin.x), float(v.y - origin.y),
                                                      float(v.z - origin.z), float(1 / radius)},
                                 {float(color.r), float(color.g), float(color.b), 0}};
        if (i == lighting.secondCaster) uniforms.secondCaster = uniforms.lightCount;
        (i == lighting.sunLight ? uniforms.sun : uniforms.lights[uniforms.lightCount++]) = record;
    }
    if (uniforms.lightCount > 0) flags |= draw::viewMoreLights;
    addLook();
    if (lighting.caster < 0) return;
    flags |= draw::viewShadows;
    addShadows(view.setup, uniforms.shadows[0]);
    if (lighting.secondCaster < 0) return;
    flags |= draw::viewSecondShadows;
    draw::ViewSetup second = view.setup;
    second.lighting.caster = lighting.secondCaster;
    second.lighting.shadows = lighting.secondShadows;
    addShadows(second, uniforms.shadows[1]);
}

void Scene::addShadows(const draw::ViewSetup& setup, ShadowUniforms& shadows) {
    const ShadowOptions& options = setup.lighting.shadows;
    const std::array<draw::Cascade, 4> fitted = draw::fitCascades(setup, layout, optics);
    shadows.count = options.cascades;
    shadows.firstLayer = static_cast<int>(cascades.size());
    shadows.spacing = float(options.filter / options.size);
    shadows.bias = float(options.bias / draw::shadowDepthScale);
    const auto [forward, start] = draw::shadowAxisOf(setup, optics);
    uniforms.forward = toFloats(forward);
    shadows.splits.fill(float(start + fitted[options.cascades - 1].far));
    for (int i = 0; i < options.cascades; ++i) {
        const draw::Cascade& cascade = cascades.emplace_back(fitted[i]);
        const double blend = i + 1 < options.cascades ? std::clamp(options.blend, 0.0, 1.0) : 0;
        shadows.toMap[i] = remapped(cascade.toClip, {0.5, 0.5, 1}, {0.5, 0.5, 0});
        shadows.splits[i] = float(start + cascade.far);
        shadows.fades[i] = float(start + cascade.far - blend * (cascade.far - (i ? fitted[i - 1].far : 0)));
        shadows.offsets[i] = float(options.normalBias * cascade.texel);
    }
}

}  // namespace corsac::render
