#pragma once

// Needs draw.h.


// A colour takes four `values`. Only the first 32 values and places are filled in.
typedef struct {
    int count, placeCount;
    double values[128], at[32];
} corsac_ramp;

// Laid out as corsac::sky::Palette.
typedef struct {
    double light[4], grazing[4], ambientUp[4], ambientSide[4], ambientDown[4], ambientSun[4];
    double nearSun[4], farSun[4], nearAway[4], farAway[4];
    double middle[4], zenith[4], sun[4], glow[4], moon[4], stars[4], cloudLight[4], cloudShade[4];
} corsac_palette;

typedef struct {
    double distance, heading, clouds, drift, noise;
    int filter;
    bool hasShadows, hasPalette;
    corsac_shadows shadows;
    corsac_palette palette;
} corsac_sky_options;




corsac_light_map* corsac_light_map_new(const corsac_ramp* sun, const corsac_ramp* up, int size, int filter,
                                       double noise, int64_t seed);
corsac_light_map* corsac_assets_light_map(corsac_assets* assets, const char* path, int filter, double noise,
                                          int64_t seed);
void corsac_light_map_free(corsac_light_map* map);
int corsac_light_map_size(const corsac_light_map* map);
int corsac_light_map_at(const corsac_light_map* map, double x, double y, double z, double* out3);

void corsac_sky_defaults(corsac_sky* sky, corsac_sky_options* options);
int corsac_sky_hour(const char* preset, double* hour);
int corsac_sky_palette(double hour, corsac_palette* out);
int corsac_sky_blend(corsac_palette* from, const corsac_palette* to, double share);
// The caller owns the two maps in `out`.
int corsac_sky_lighting(double hour, const corsac_sky_options* options, corsac_lighting* out);
int corsac_draw_set_sky(corsac_draw* draw, double hour, const corsac_sky_options* options);
