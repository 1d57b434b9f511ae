#pragma once

// Needs math.h, window.h and draw.h.

typedef struct corsac_track corsac_track;
typedef struct corsac_track_options corsac_track_options;
typedef struct corsac_track_builder corsac_track_builder;
typedef struct corsac_track_view corsac_track_view;

// These three are laid out as their namesakes in corsac::track.
typedef struct corsac_track_block {
    double height, curve, color[4];
    uint32_t type;
} corsac_track_block;

typedef struct corsac_track_place {
    double x, y, z, roll, pitch, yaw;
} corsac_track_place;

typedef struct corsac_track_craft {
    double across, along, lift, drift, speed, climb, roll, thrust, steer;
    double mass, width, length, height, hover, drag, grip;
    bool solid;
    double impact, edgeImpact;
    int edge;
    uint32_t marks;
    bool airborne;
} corsac_track_craft;

void corsac_track_default_block(corsac_track_block* out);
void corsac_track_default_craft(corsac_track_craft* out);
void corsac_track_default_step(double* gravityPushBounce);

// A number passed by pointer is null for its default.
corsac_track_options* corsac_track_options_new(const double* blockLength, const double* width, const double* taper);
void corsac_track_options_free(corsac_track_options* options);
int corsac_track_options_add_strip(corsac_track_options* options, double width, double roll, int bit,
                                   const double* color);
int corsac_track_options_add_mark(corsac_track_options* options, const char* name, int bit, double from, double to,
                                  const double* color);
int corsac_track_options_add_property(corsac_track_options* options, const char* name, const char* value);

corsac_track_builder* corsac_track_builder_new(const corsac_track_options* options);
void corsac_track_builder_free(corsac_track_builder* builder);
// `kind` is 0 for straight, 1 for turn and 2 for hill.
int corsac_track_builder_add(corsac_track_builder* builder, int kind, int blocks, double curve, double rise, int ease,
                             bool hasType, int type);
int corsac_track_builder_set_color(corsac_track_builder* builder, const double* color, const double* stripe);
int corsac_track_builder_force(corsac_track_builder* builder, int type, int skip, int count);
int corsac_track_builder_put(corsac_track_builder* builder, int bits, int skip, int count);
corsac_track* corsac_track_builder_build(const corsac_track_builder* builder);

corsac_track* corsac_track_new(const corsac_track_block* blocks, size_t count, const corsac_track_options* options);
corsac_track* corsac_track_parse(const char* text, size_t size, const char* name);
corsac_track* corsac_track_load(const char* path);
void corsac_track_free(corsac_track* track);

// The block count, block length, width, and the numbers of strips and marks.
void corsac_track_describe(const corsac_track* track, double* out5);
// `index` is below the count. A strip is its width, roll, bit and colour. A mark is its bit, from, to and colour, and
// leaves its name as the result.
void corsac_track_get_block(const corsac_track* track, int index, corsac_track_block* out);
void corsac_track_get_strip(const corsac_track* track, int index, double* out7);
int corsac_track_get_mark(const corsac_track* track, int index, double* out7);
// Leaves each name and value as the result, with a zero byte after each.
int corsac_track_get_properties(const corsac_track* track);

int corsac_track_block_at(const corsac_track* track, double along, double* index);
int corsac_track_fold(const corsac_track* track, double across, double along, double lift, corsac_track_place* out);
int corsac_track_edges(const corsac_track* track, double along, double* out2);
int corsac_track_is_road(const corsac_track* track, double across, double along, double* out);
int corsac_track_marks_at(const corsac_track* track, double across, double along, double* out);
int corsac_track_heading(const corsac_track* track, double along, double* out);
int corsac_track_gap(const corsac_track* track, double from, double to, double* out);
int corsac_track_step(const corsac_track* track, corsac_track_craft* crafts, size_t count, double dt, double gravity,
                      double push, double bounce);

corsac_track_view* corsac_track_view_new(const corsac_track* track, const double* ahead, const double* behind);
void corsac_track_view_free(corsac_track_view* view);
int corsac_track_view_move_to(corsac_track_view* view, double along);
double corsac_track_view_along(const corsac_track_view* view);
int corsac_track_view_offset(const corsac_track_view* view, double along, double* out);
int corsac_track_view_sees(const corsac_track_view* view, double along, double* out);
int corsac_track_view_fold(const corsac_track_view* view, double across, double along, double lift,
                           corsac_track_place* out);
int corsac_track_view_place(const corsac_track_view* view, corsac_draw* draw, double across, double along, double lift,
                            bool hasRoll, double roll);
int corsac_track_view_draw_road(const corsac_track_view* view, corsac_draw* draw);
int corsac_track_view_draw_marks(const corsac_track_view* view, corsac_draw* draw, int bits);
