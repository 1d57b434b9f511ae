#pragma once

// Needs math.h and draw.h. An optional number is followed by whether it is given.

typedef struct corsac_terrain corsac_terrain;
typedef struct corsac_terrain_recipe corsac_terrain_recipe;

typedef struct corsac_terrain_options {
    int64_t seed;
    double hills, mountains, cliffs, caves, trees, scale, water, radius, distance, detail;
    double waterColor[3], shallowColor[3], wind[2];
    int size, workers, uploadBytes, tiles[2];
    bool slopes, hasWater, blocking, hasBlocking, hasObjects;
} corsac_terrain_options;

typedef struct corsac_terrain_material {
    double color[3], side[3], patches[3], glow, grass;
    int tile, sideTile;
    bool smooth, hasTile, hasSideTile;
} corsac_terrain_material;

typedef struct corsac_terrain_object {
    double density, clumps, scale, glow, lowest, highest, distance;
    int shape, spacing;
    bool inCaves, hasDistance;
} corsac_terrain_object;

typedef struct corsac_terrain_span {
    double bottom[4], top[4];
    char material[66];
} corsac_terrain_span;

// `recipe` gathers the options that are not plain numbers.
void corsac_terrain_defaults(corsac_terrain_options* options, corsac_terrain_object* object);
corsac_terrain_recipe* corsac_terrain_recipe_new(void);
void corsac_terrain_recipe_free(corsac_terrain_recipe* recipe);
int corsac_terrain_add_material(corsac_terrain_recipe* recipe, const char* name, const char* beneath,
                                const corsac_terrain_material* material);
int corsac_terrain_add_object(corsac_terrain_recipe* recipe, const corsac_terrain_object* object, corsac_mesh* mesh,
                              const char** on, int onCount, const double* colors, int colorCount);
int corsac_terrain_set_height_map(corsac_terrain_recipe* recipe, const char* path, const void* pixels, int width,
                                  int height, double low, double high, double scale);
// `packed` is from corsac.terrain.generator.
int corsac_terrain_set_generator(corsac_terrain_recipe* recipe, const char* packed, size_t size);
corsac_terrain* corsac_terrain_new(corsac_terrain_recipe* recipe, const corsac_terrain_options* options,
                                   corsac_image* texture);
void corsac_terrain_free(corsac_terrain* terrain);
void corsac_terrain_release(corsac_terrain* terrain);

int corsac_terrain_update(corsac_terrain* terrain, double dt);
int corsac_terrain_draw(corsac_terrain* terrain, corsac_draw* draw);
int corsac_terrain_preload(corsac_terrain* terrain, double x, double z, double* out);
int corsac_terrain_wait(corsac_terrain* terrain, double x, double z, double distance);
int corsac_terrain_set_wind(corsac_terrain* terrain, double x, double z);
// In the order of terrain::Stats.
int corsac_terrain_stats(const corsac_terrain* terrain, double* out9);

int corsac_terrain_get_block(const corsac_terrain* terrain, int x, int z, corsac_terrain_span* out64, double* count);
int corsac_terrain_set_block(corsac_terrain* terrain, int x, int z, const corsac_terrain_span* spans, int count);
int corsac_terrain_reset_block(corsac_terrain* terrain, int x, int z);
// With no material these dig.
int corsac_terrain_edit_ball(corsac_terrain* terrain, double x, double y, double z, double radius,
                             const char* material);
int corsac_terrain_edit_box(corsac_terrain* terrain, const double* corners6, const char* material);

// These give NaN for nothing.
int corsac_terrain_height_at(const corsac_terrain* terrain, double x, double z, double below, double* out);
int corsac_terrain_water(const corsac_terrain* terrain, double* out);
// Leaves the name as the result, which is empty in the air.
int corsac_terrain_material_at(const corsac_terrain* terrain, double x, double y, double z);
// A hit is its distance (NaN for none), position, normal and block. Its material is left as the result.
int corsac_terrain_raycast(const corsac_terrain* terrain, const double* ray6, double distance, double* out9);
int corsac_terrain_pick(const corsac_terrain* terrain, corsac_draw* draw, double x, double y, double distance,
                        double* out9);
// Takes the position and the motion, and leaves the position and Movement's three flags.
int corsac_terrain_move(const corsac_terrain* terrain, double* inOut6, int shape, double radius, double height,
                        double step, double slope);

int corsac_terrain_save(const corsac_terrain* terrain, const char* name);
int corsac_terrain_load(corsac_terrain* terrain, const char* name, bool otherGround, double* found);
int corsac_terrain_clear_edits(corsac_terrain* terrain);
