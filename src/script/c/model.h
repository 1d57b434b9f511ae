#pragma once

// Needs math.h and draw.h.

typedef struct corsac_model corsac_model;
typedef struct corsac_pose corsac_pose;

corsac_model* corsac_assets_model(corsac_assets* assets, const char* path);
int corsac_draw_model(corsac_draw* draw, const corsac_model* model, double x, double y, double z, double scale);
int corsac_draw_pose(corsac_draw* draw, const corsac_pose* pose, double x, double y, double z, double scale);

void corsac_model_free(corsac_model* model);
void corsac_model_release(corsac_model* model);
bool corsac_model_is_live(const corsac_model* model);
int corsac_model_bounds(const corsac_model* model, double* out6);
int corsac_model_triangle_count(const corsac_model* model, double* out);
int corsac_model_clip_count(const corsac_model* model, double* out);
int corsac_model_node_count(const corsac_model* model, double* out);
// As for a mesh.
int corsac_model_set_fringes(corsac_model* model, double width, double stroke, double angle, bool hasDistance,
                             double distance, int64_t seed);
int corsac_model_clear_fringes(corsac_model* model);
// These two leave the name as the result. `index` is below the count.
int corsac_model_clip(const corsac_model* model, int index, double* duration);
int corsac_model_node(const corsac_model* model, int index);

corsac_pose* corsac_model_pose(const corsac_model* model);
void corsac_pose_free(corsac_pose* pose);
int corsac_pose_play(corsac_pose* pose, const char* clip, size_t size, bool loop, double speed, double fade,
                     bool restart);
int corsac_pose_stop(corsac_pose* pose, double fade);
int corsac_pose_update(corsac_pose* pose, double dt);
int corsac_pose_seek(corsac_pose* pose, double time);
int corsac_pose_set_speed(corsac_pose* pose, double speed);
// Leaves the name as the result, which is empty at rest.
int corsac_pose_clip(const corsac_pose* pose);
int corsac_pose_time(const corsac_pose* pose, double* out);
int corsac_pose_speed(const corsac_pose* pose, double* out);
int corsac_pose_finished(const corsac_pose* pose, double* out);
int corsac_pose_position(const corsac_pose* pose, const char* node, size_t size, double* out3);
int corsac_pose_rotation(const corsac_pose* pose, const char* node, size_t size, double* out4);
int corsac_pose_matrix(const corsac_pose* pose, const char* node, size_t size, corsac_mat4* out);
int corsac_pose_bounds(const corsac_pose* pose, double* out6);
