#include <corsac/post.hpp>

#include "script/handles.hpp"

extern "C" {
#include "script/c/shader.h"

#include "script/c/post.h"
}

using namespace corsac;
using namespace corsac::script;

struct corsac_lut : Lut {};

namespace {

Color rgbOf(const double* channels) { return {channels[0], channels[1], channels[2]}; }

Post postOf(const corsac_post& from) {
    Post post{.scale = from.scale,
              .pixelPerfect = from.pixelPerfect,
              .filter = static_cast<Filter>(from.filter),
              .msaa = from.hasMsaa ? std::optional(from.msaa) : std::nullopt,
              .hdr = from.hdr,
              .distortion = from.distortion,
              .exposure = from.exposure,
              .contrast = from.contrast,
              .saturation = from.saturation,
              .lift = rgbOf(from.lift),
              .gain = rgbOf(from.gain),
              .gamma = rgbOf(from.gamma),
              .lutIntensity = from.lutIntensity,
              .dither = from.dither};
    if (from.hasWidth) post.width = from.width;
    if (from.hasHeight) post.height = from.height;
    if (from.hasBloom) post.bloom = {from.bloomIntensity, from.bloomThreshold, from.bloomRadius};
    if (from.toneMap >= 0) post.toneMap = static_cast<ToneMap>(from.toneMap);
    if (from.lut) post.lut = *from.lut;
    if (from.shader) post.shader = *reinterpret_cast<const Shader*>(from.shader);
    if (from.hasVignette)
        post.vignette = {from.vignetteIntensity, from.vignetteRadius, from.vignetteSoftness, rgbOf(from.vignetteColor)};
    for (size_t i = 0; i < from.paletteSize; ++i) post.palette.push_back(rgbOf(from.palette + 3 * i));
    return post;
}

}  // namespace

int corsac_draw_set_post(corsac_draw* draw, const corsac_post* post) {
    return guarded([&] { get(draw).setPost(postOf(*post)); });
}
void corsac_draw_clear_post(corsac_draw* draw) { get(draw).clearPost(); }

int corsac_draw_begin_distortion(corsac_draw* draw) {
    return guarded([&] { get(draw).beginDistortion(); });
}
int corsac_draw_end_distortion(corsac_draw* draw) {
    return guarded([&] { get(draw).endDistortion(); });
}
int corsac_draw_shock_wave(corsac_draw* draw, double x, double y, double z, double radius, double width,
                           double strength) {
    return guarded([&] { get(draw).shockWave(x, y, z, radius, width, strength); });
}
int corsac_draw_heat_haze(corsac_draw* draw, double x, double y, double z, double size, double time, double strength) {
    return guarded([&] { get(draw).heatHaze(x, y, z, size, time, strength); });
}

corsac_lut* corsac_assets_lut(corsac_assets* assets, const char* path) {
    return created([&] { return corsac_lut{get(assets).lut(path)}; });
}
void corsac_lut_free(corsac_lut* lut) { delete lut; }
void corsac_lut_release(corsac_lut* lut) { lut->release(); }
bool corsac_lut_is_live(const corsac_lut* lut) { return static_cast<bool>(*lut); }
