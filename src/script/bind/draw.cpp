// Frames, views and light.

#include "compat/lupa/errors.hpp"
#include "script/look.hpp"

#include <algorithm>
#include <bit>

using namespace corsac;
using namespace corsac::script;

namespace {

void give(double* out, std::initializer_list<double> values) { std::ranges::copy(values, out); }

std::optional<FogColors> fogColorsOf(bool given, const corsac_fog_colors& from) {
    return given ? std::optional(FogColors{colorOf(from.near), colorOf(from.far)}) : std::nullopt;
}

std::optional<LightMap> mapOf(const corsac_light_map* map) { return map ? std::optional(get(map)) : std::nullopt; }

Light lightOf(const corsac_light& from) {
    Light light{.radius = from.radius, .color = colorOf(from.color)};
    if (from.hasDir) light.dir = vectorOf(from.vector);
    if (from.hasPos) light.pos = vectorOf(from.vector);
    if (from.hasShadows) light.shadows = shadowsOf(from.shadows);
    return light;
}

}  // namespace

corsac_draw* corsac_draw_new(corsac_window* window, int width, int height, int msaa) {
    const DrawOptions options{width, height, msaa};
    return reinterpret_cast<corsac_draw*>(
        created([&] { return window ? Draw(*reinterpret_cast<Window*>(window), options) : Draw(options); }));
}

void corsac_draw_free(corsac_draw* draw) { delete &get(draw); }

int corsac_draw_begin_frame(corsac_draw* draw) {
    return guarded([&] { get(draw).beginFrame(); });
}

int corsac_draw_end_frame(corsac_draw* draw) {
    return guarded([&] { get(draw).endFrame(); });
}

void corsac_draw_capture_frame(corsac_draw* draw) { get(draw).captureFrame(); }

int corsac_draw_capture_pixels(corsac_draw* draw, double* size) {
    return guarded([&] {
        const Pixels pixels = get(draw).capturePixels().value_or(Pixels{});
        give(size, {double(pixels.width), double(pixels.height)});
        setResult({pixels.rgba.begin(), pixels.rgba.end()});
    });
}

int corsac_draw_finish(corsac_draw* draw) {
    return guarded([&] { get(draw).finish(); });
}

int corsac_draw_resize(corsac_draw* draw) {
    return guarded([&] { get(draw).resize(); });
}

int corsac_draw_device_name(corsac_draw* draw) {
    return guarded([&] { setResult(get(draw).deviceName()); });
}

int corsac_draw_get_stats(corsac_draw* draw, corsac_draw_stats* stats) {
    return guarded([&] {
        const DrawStats from = get(draw).stats();
        *stats = {double(from.drawCalls),
                  double(from.submissions),
                  double(from.visibleInstances),
                  double(from.shadowInstances),
                  double(from.triangles),
                  double(from.shadowTriangles),
                  double(from.visibleEffects),
                  from.gpuMs,
                  from.waitMs,
                  double(from.gpuMemoryBytes),
                  double(from.meshArenaBytes),
                  double(from.meshBytes)};
    });
}

int corsac_draw_get_counts(corsac_draw* draw, corsac_draw_counts* counts) {
    return guarded([&] {
        const Draw& from = get(draw);
        const Size size = from.targetSize();
        *counts = {from.instanceCount(), from.drawRecordCount(),
                   from.sceneRecords(),  from.shadowRecords().value_or(-1),
                   size.width,           size.height,
                   from.maxTextureSize()};
    });
}

int corsac_draw_begin_view(corsac_draw* draw, const double* viewport, corsac_image* canvas, const double* clear) {
    return guarded([&] {
        ViewOptions options;
        if (viewport) options.viewport = {viewport[0], viewport[1], viewport[2], viewport[3]};
        if (canvas) options.canvas = Canvas(get(canvas).data());
        if (clear) options.clear = {clear[0], clear[1], clear[2], clear[3]};
        get(draw).beginView(options);
    });
}

int corsac_draw_end_view(corsac_draw* draw) {
    return guarded([&] { get(draw).endView(); });
}

int corsac_draw_split(corsac_draw* draw, int player, int players, double* viewport) {
    return guarded([&] {
        const auto [x, y, width, height] = get(draw).split(player, players);
        give(viewport, {x, y, width, height});
    });
}

int corsac_draw_view_size(corsac_draw* draw, double* size) {
    return guarded([&] {
        const auto [width, height] = get(draw).viewSize();
        give(size, {width, height});
    });
}

int corsac_draw_begin_overlay(corsac_draw* draw) {
    return guarded([&] { get(draw).beginOverlay(); });
}

int corsac_draw_set_clear_color(corsac_draw* draw, double r, double g, double b, double a) {
    return guarded([&] { get(draw).setClearColor(r, g, b, a); });
}

int corsac_draw_set_camera(corsac_draw* draw, const corsac_camera* camera) {
    return guarded([&] {
        get(draw).setCamera({vectorOf(camera->position), vectorOf(camera->target), vectorOf(camera->up), camera->fov,
                             camera->near, camera->far,
                             camera->orthographic ? std::optional(camera->orthoHeight) : std::nullopt});
    });
}

int corsac_draw_set_view_projection(corsac_draw* draw, const corsac_mat4* matrix) {
    return guarded([&] { get(draw).setViewProjection(std::bit_cast<Mat4>(*matrix)); });
}

int corsac_draw_reset_ortho(corsac_draw* draw) {
    return guarded([&] { get(draw).setOrtho(); });
}

int corsac_draw_set_ortho(corsac_draw* draw, bool hasWidth, double width, bool hasHeight, double height, bool yDown,
                          bool pixelPerfect) {
    return guarded([&] {
        get(draw).setOrtho({hasWidth ? std::optional(width) : std::nullopt,
                            hasHeight ? std::optional(height) : std::nullopt, yDown, pixelPerfect});
    });
}

int corsac_draw_project(corsac_draw* draw, double x, double y, double z, double* out) {
    return guarded([&] {
        const Projection at = get(draw).project(x, y, z);
        give(out, {at.x, at.y, at.depth, double(at.visible)});
    });
}

int corsac_draw_pick_ray(corsac_draw* draw, double x, double y, double* out) {
    return guarded([&] {
        const auto [from, along, curve] = get(draw).pickRay(x, y);
        give(out, {from.x, from.y, from.z, along.x, along.y, along.z, curve});
    });
}

int corsac_draw_window_to_view(corsac_draw* draw, double x, double y, double* out) {
    return guarded([&] {
        const Vec2 at = get(draw).windowToView(x, y);
        give(out, {at.x, at.y});
    });
}

int corsac_draw_set_lighting(corsac_draw* draw, const corsac_lighting* lighting) {
    return guarded([&] {
        // Kept, so that setting the lights in every frame allocates nothing.
        static Lighting next;
        next.ambient = colorOf(lighting->ambient);
        next.fog = {colorOf(lighting->fogColor),
                    lighting->hasFogNear ? std::optional(lighting->fogNear) : std::nullopt,
                    lighting->fogFar,
                    fogColorsOf(lighting->hasTowardsSun, lighting->towardsSun),
                    fogColorsOf(lighting->hasAwayFromSun, lighting->awayFromSun),
                    lighting->fogCurve};
        next.sunMap = mapOf(lighting->sunMap);
        next.ambientMap = mapOf(lighting->ambientMap);
        next.sunDir = lighting->hasSunDir ? std::optional(vectorOf(lighting->sunDir)) : std::nullopt;
        next.sky = lighting->hasSky ? std::optional(std::bit_cast<Sky>(lighting->sky)) : std::nullopt;
        next.lights.resize(lighting->lightCount);
        for (std::size_t i = 0; i < std::min(next.lights.size(), std::size(lighting->lights)); ++i)
            next.lights[i] = lightOf(lighting->lights[i]);
        lupa::checkLighting(next);
        get(draw).setLighting(next);
    });
}

int corsac_draw_clear_lighting(corsac_draw* draw) {
    return guarded([&] { get(draw).clearLighting(); });
}

int corsac_draw_point_light(corsac_draw* draw, double x, double y, double z, double radius, double intensity) {
    return guarded([&] { get(draw).pointLight(x, y, z, radius, intensity); });
}

int corsac_draw_end_shadow_casters(corsac_draw* draw, const int* counts) {
    return guarded([&] { counts ? get(draw).endShadowCasters({counts, 4}) : get(draw).endShadowCasters(); });
}

bool corsac_draw_shadows(corsac_draw* draw, corsac_shadows* shadows) {
    const std::optional<ShadowOptions> inForce = draw ? get(draw).shadows() : std::nullopt;
    const auto [distance, cascades, split, blend, filter, bias, normalBias, size] = inForce.value_or(ShadowOptions{});
    *shadows = {distance, split, blend, filter, bias, normalBias, cascades, size};
    return inForce.has_value();
}

void corsac_draw_shadow_splits(corsac_draw* draw, double* splits) {
    std::ranges::copy(get(draw).shadowSplits(), splits);
}

void corsac_draw_color(corsac_draw* draw, double* out) {
    const auto [r, g, b, a] = get(draw).color();
    give(out, {r, g, b, a});
}
