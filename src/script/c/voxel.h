#pragma once

// Needs math.h, window.h and draw.h.

typedef struct corsac_voxel_model corsac_voxel_model;
typedef struct corsac_voxel_scene corsac_voxel_scene;

typedef struct corsac_voxel_options {
    double occlusion, region[4];
    int layers;
    bool hasLayers, hasRegion;
} corsac_voxel_options;

// `glow` holds r, g and b for each of `glowCount` colours.
corsac_voxel_model* corsac_voxel_from_sheet(int width, int height, const void* rgba,
                                            const corsac_voxel_options* options, const double* glow, int glowCount);
corsac_voxel_model* corsac_voxel_load_sheet(const char* path, const corsac_voxel_options* options, const double* glow,
                                            int glowCount);
corsac_voxel_model* corsac_voxel_load(const char* path, const corsac_voxel_options* options, const double* glow,
                                      int glowCount);
corsac_voxel_scene* corsac_voxel_load_scene(const char* path, const corsac_voxel_options* options, const double* glow,
                                            int glowCount);

void corsac_voxel_model_free(corsac_voxel_model* model);
void corsac_voxel_model_release(corsac_voxel_model* model);
// The mass, glow count, width, height, length and vertex count.
int corsac_voxel_model_describe(const corsac_voxel_model* model, double* out6);
// 0 for empty, 1 for solid or 2 for glowing; then r, g and b.
int corsac_voxel_model_at(const corsac_voxel_model* model, int x, int y, int z, double* out4);
// `which` is 0 for the lit faces, 1 for the glowing ones and 2 for the shadow.
corsac_mesh* corsac_voxel_model_mesh(const corsac_voxel_model* model, int which);
int corsac_voxel_model_draw(const corsac_voxel_model* model, corsac_draw* draw, double x, double y, double z,
                            double scale);
int corsac_voxel_model_draw_shadow(const corsac_voxel_model* model, corsac_draw* draw, double x, double y, double z,
                                   double scale);
int corsac_voxel_draw_instance(corsac_draw* draw, const corsac_voxel_model* model, const corsac_mat4* matrix, double x,
                               double y, double z, double scale);

void corsac_voxel_scene_free(corsac_voxel_scene* scene);
int corsac_voxel_scene_model_count(const corsac_voxel_scene* scene);
int corsac_voxel_scene_instance_count(const corsac_voxel_scene* scene);
// `index` is below the count. An instance gives its model's index and whether it is hidden, and leaves
// its name and then its layer as the result.
corsac_voxel_model* corsac_voxel_scene_model(const corsac_voxel_scene* scene, int index);
int corsac_voxel_scene_instance(const corsac_voxel_scene* scene, int index, corsac_mat4* matrix,
                                double* modelHiddenAndNameSize);
