#pragma once

// Needs draw.h.

typedef struct corsac_emitter corsac_emitter;
typedef struct corsac_mist corsac_mist;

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

typedef struct {
    double rate, life[2], position[3], extent[3], direction[3], spread, speed[2], velocity[3], gravity[3], drag;
    double scale[2], angle[2], spin[2], stretch, soft;
    int64_t seed;
    int capacity, shape, blend, imageCount;
    bool flat, lit;
    corsac_ramp color, size;
} corsac_emitter_options;

typedef struct {
    double level, color[4], size, thickness, lift, spacing, cover, distance, ceiling, area[4], wind[2];
    int64_t seed;
    bool isLevel, hasCeiling, hasArea;
} corsac_mist_options;

int corsac_draw_billboard(corsac_draw* draw, double x, double y, double z, double size, double angle);
int corsac_draw_beam(corsac_draw* draw, double x1, double y1, double z1, double x2, double y2, double z2, double width);
int corsac_draw_set_curvature(corsac_draw* draw, double radius);
void corsac_draw_clear_curvature(corsac_draw* draw);
corsac_image* corsac_assets_soft_disc(corsac_assets* assets);
corsac_image* corsac_assets_soft_line(corsac_assets* assets);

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

corsac_emitter* corsac_emitter_new(const corsac_emitter_options* options, corsac_image** images);
void corsac_emitter_free(corsac_emitter* emitter);
void corsac_emitter_release(corsac_emitter* emitter);
int corsac_emitter_update(corsac_emitter* emitter, double dt);
int corsac_emitter_burst(corsac_emitter* emitter, int count);
int corsac_emitter_burst_at(corsac_emitter* emitter, int count, double x, double y, double z);
int corsac_emitter_clear(corsac_emitter* emitter);
int corsac_emitter_count(corsac_emitter* emitter, double* out);
int corsac_emitter_set_rate(corsac_emitter* emitter, double rate);
int corsac_emitter_set_position(corsac_emitter* emitter, double x, double y, double z);
int corsac_emitter_move_to(corsac_emitter* emitter, double x, double y, double z);
int corsac_emitter_set_direction(corsac_emitter* emitter, double x, double y, double z);
int corsac_emitter_set_velocity(corsac_emitter* emitter, double x, double y, double z);
int corsac_emitter_set_gravity(corsac_emitter* emitter, double x, double y, double z);
int corsac_draw_emitter(corsac_draw* draw, corsac_emitter* emitter, double x, double y, double z);

corsac_mist* corsac_mist_new(const corsac_mist_options* options);
void corsac_mist_free(corsac_mist* mist);
int corsac_mist_update(corsac_mist* mist, double dt);
int corsac_mist_set_color(corsac_mist* mist, double r, double g, double b, double a);
int corsac_mist_set_wind(corsac_mist* mist, double x, double z);
void corsac_mist_refresh(corsac_mist* mist);
// The engine never calls Lua. The result is x and z, as doubles, for each height that Lua has to give before drawing.
int corsac_mist_unknown_ground(corsac_mist* mist, corsac_draw* draw);
int corsac_mist_set_ground(corsac_mist* mist, double x, double z, double height);
int corsac_draw_mist(corsac_draw* draw, corsac_mist* mist);

// With no `distance` they never shrink away.
int corsac_mesh_set_fringes(corsac_mesh* mesh, double width, double stroke, double angle, bool hasDistance,
                            double distance, int64_t seed);
int corsac_mesh_clear_fringes(corsac_mesh* mesh);
int corsac_mesh_fringe_index_count(corsac_mesh* mesh, double* out);
