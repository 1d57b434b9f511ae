#pragma once

// Needs draw.h and shader.h.

typedef struct corsac_lut corsac_lut;

typedef struct corsac_post {
    double scale;
    int msaa;
    bool hasWidth, hasHeight, hasMsaa, pixelPerfect, hdr, hasBloom, hasVignette;
    int width, height, filter;
    int toneMap;  // -1 if it is not given
    double bloomIntensity, bloomThreshold, bloomRadius;
    double exposure, contrast, saturation, lift[3], gain[3], gamma[3];
    const corsac_lut* lut;
    double lutIntensity;
    double vignetteIntensity, vignetteRadius, vignetteSoftness, vignetteColor[3];
    const double* palette;  // three for each colour
    size_t paletteSize;
    double dither, distortion;
    const corsac_shader* shader;
} corsac_post;

int corsac_draw_set_post(corsac_draw* draw, const corsac_post* post);
void corsac_draw_clear_post(corsac_draw* draw);
int corsac_draw_begin_distortion(corsac_draw* draw);
int corsac_draw_end_distortion(corsac_draw* draw);
int corsac_draw_shock_wave(corsac_draw* draw, double x, double y, double z, double radius, double width,
                           double strength);
int corsac_draw_heat_haze(corsac_draw* draw, double x, double y, double z, double size, double time, double strength);

corsac_lut* corsac_assets_lut(corsac_assets* assets, const char* path);
void corsac_lut_free(corsac_lut* lut);
void corsac_lut_release(corsac_lut* lut);
bool corsac_lut_is_live(const corsac_lut* lut);
