#pragma once

// Needs window.h and math.h.

typedef struct corsac_draw corsac_draw;
typedef struct corsac_assets corsac_assets;
typedef struct corsac_image corsac_image;
typedef struct corsac_mesh corsac_mesh;
typedef struct corsac_light_map corsac_light_map;

typedef struct {
    double drawCalls, submissions, visibleInstances, shadowInstances, triangles, shadowTriangles, visibleEffects, gpuMs,
        waitMs, gpuMemoryBytes, meshArenaBytes, meshBytes;
} corsac_draw_stats;

typedef struct {
    int instanceCount, drawRecordCount, sceneRecords;
    int shadowRecords;  // -1 for none
    int width, height, maxTextureSize;
} corsac_draw_counts;

typedef struct {
    double position[3], target[3], up[3];
    double fov, near, far, orthoHeight;
    bool orthographic;
} corsac_camera;

typedef struct {
    double distance, split, blend, filter, bias, normalBias;
    int cascades, size;
} corsac_shadows;

typedef struct {
    double vector[3], color[3], radius;
    bool hasDir, hasPos, hasShadows;
    corsac_shadows shadows;
} corsac_light;

typedef struct {
    double near[3], far[3];
} corsac_fog_colors;

// Laid out as corsac::Sky.
typedef struct {
    double middle[4], zenith[4], sun[4], glow[4], moon[4], stars[4], cloudLight[4], cloudShade[4];
    double sunRadius, clouds, drift;
} corsac_sky;

typedef struct {
    double ambient[3], fogColor[3], fogNear, fogFar, fogCurve, sunDir[3];
    corsac_fog_colors towardsSun, awayFromSun;
    corsac_sky sky;
    corsac_light_map *sunMap, *ambientMap;  // or null
    bool hasFogNear, hasTowardsSun, hasAwayFromSun, hasSunDir, hasSky;
    int lightCount;  // only the first 8 are filled in
    corsac_light lights[8];
} corsac_lighting;

// Laid out as corsac::Instance.
typedef struct {
    float x, y, z, sx, sy, sz, qx, qy, qz, qw;
    uint8_t r, g, b, a;
    float angle, ax, ay, az;
} corsac_instance;

corsac_draw* corsac_draw_new(corsac_window* window, int width, int height, int msaa);
void corsac_draw_free(corsac_draw* draw);
int corsac_draw_begin_frame(corsac_draw* draw);
int corsac_draw_end_frame(corsac_draw* draw);
void corsac_draw_capture_frame(corsac_draw* draw);
// The pixels are the result. `size` is 0, 0 if there is no capture.
int corsac_draw_capture_pixels(corsac_draw* draw, double* size);
int corsac_draw_finish(corsac_draw* draw);
int corsac_draw_resize(corsac_draw* draw);
int corsac_draw_device_name(corsac_draw* draw);
int corsac_draw_get_stats(corsac_draw* draw, corsac_draw_stats* stats);
int corsac_draw_get_counts(corsac_draw* draw, corsac_draw_counts* counts);

// `viewport`, `canvas` and `clear` may be null.
int corsac_draw_begin_view(corsac_draw* draw, const double* viewport, corsac_image* canvas, const double* clear);
int corsac_draw_end_view(corsac_draw* draw);
int corsac_draw_split(corsac_draw* draw, int player, int players, double* viewport);
int corsac_draw_view_size(corsac_draw* draw, double* size);
int corsac_draw_begin_overlay(corsac_draw* draw);
int corsac_draw_set_clear_color(corsac_draw* draw, double r, double g, double b, double a);
int corsac_draw_set_camera(corsac_draw* draw, const corsac_camera* camera);
int corsac_draw_set_view_projection(corsac_draw* draw, const corsac_mat4* matrix);
int corsac_draw_reset_ortho(corsac_draw* draw);
int corsac_draw_set_ortho(corsac_draw* draw, bool hasWidth, double width, bool hasHeight, double height, bool yDown,
                          bool pixelPerfect);
int corsac_draw_project(corsac_draw* draw, double x, double y, double z, double* out);
int corsac_draw_pick_ray(corsac_draw* draw, double x, double y, double* out);
int corsac_draw_window_to_view(corsac_draw* draw, double x, double y, double* out);

int corsac_draw_set_lighting(corsac_draw* draw, const corsac_lighting* lighting);
int corsac_draw_clear_lighting(corsac_draw* draw);
int corsac_draw_point_light(corsac_draw* draw, double x, double y, double z, double radius, double intensity);
// `counts` is null, or has 4 entries.
int corsac_draw_end_shadow_casters(corsac_draw* draw, const int* counts);
// Gives whether a light casts. If none does, or `draw` is null, the options are the defaults.
bool corsac_draw_shadows(corsac_draw* draw, corsac_shadows* shadows);
void corsac_draw_shadow_splits(corsac_draw* draw, double* splits);

int corsac_draw_set_color(corsac_draw* draw, double r, double g, double b, double a);
void corsac_draw_color(corsac_draw* draw, double* out);
int corsac_draw_set_texture(corsac_draw* draw, corsac_image* image);
int corsac_draw_set_layer(corsac_draw* draw, int layer);
void corsac_draw_clear_texture(corsac_draw* draw);
int corsac_draw_set_texture_rect(corsac_draw* draw, double u0, double v0, double u1, double v1);
int corsac_draw_set_blend(corsac_draw* draw, int blend);
int corsac_draw_set_clip(corsac_draw* draw, double x, double y, double width, double height);
int corsac_draw_clear_clip(corsac_draw* draw);
int corsac_draw_begin_mask(corsac_draw* draw);
int corsac_draw_end_mask(corsac_draw* draw, bool invert);
int corsac_draw_clear_mask(corsac_draw* draw);

int corsac_draw_push_2d(corsac_draw* draw);
int corsac_draw_pop_2d(corsac_draw* draw);
void corsac_draw_reset_2d(corsac_draw* draw);
int corsac_draw_translate_2d(corsac_draw* draw, double x, double y);
int corsac_draw_rotate_2d(corsac_draw* draw, double angle);
int corsac_draw_scale_2d(corsac_draw* draw, double x, double y);
int corsac_draw_shear_2d(corsac_draw* draw, double x, double y);
int corsac_draw_transform_2d(corsac_draw* draw, const corsac_mat4* matrix);
int corsac_draw_set_matrix_2d(corsac_draw* draw, const corsac_mat4* matrix);
void corsac_draw_matrix_2d(corsac_draw* draw, corsac_mat4* out);
int corsac_draw_rect(corsac_draw* draw, double x, double y, double width, double height);
int corsac_draw_smooth_rect(corsac_draw* draw, double x, double y, double width, double height, double outline);
int corsac_draw_rounded_rect(corsac_draw* draw, double x, double y, double width, double height, double radius,
                             double outline);
int corsac_draw_circle(corsac_draw* draw, double x, double y, double radius, double outline);
int corsac_draw_ellipse(corsac_draw* draw, double x, double y, double radiusX, double radiusY, double outline);
int corsac_draw_arc(corsac_draw* draw, double x, double y, double radius, double from, double to, double outline);
int corsac_draw_line(corsac_draw* draw, double x1, double y1, double x2, double y2, double width);
int corsac_draw_sprite(corsac_draw* draw, corsac_image* image, double x, double y, double angle, double scaleX,
                       double scaleY);
int corsac_draw_sprite_at(corsac_draw* draw, corsac_image* image, double x, double y);

int corsac_draw_push_model(corsac_draw* draw);
void corsac_draw_pop_model(corsac_draw* draw);
void corsac_draw_reset_model(corsac_draw* draw);
int corsac_draw_translate(corsac_draw* draw, double x, double y, double z);
int corsac_draw_rotate(corsac_draw* draw, double angle, double x, double y, double z);
int corsac_draw_scale(corsac_draw* draw, double x, double y, double z);
int corsac_draw_shear(corsac_draw* draw, double xy, double xz, double yx, double yz, double zx, double zy);
int corsac_draw_transform(corsac_draw* draw, const corsac_mat4* matrix);
int corsac_draw_set_model_matrix(corsac_draw* draw, const corsac_mat4* matrix);
void corsac_draw_model_matrix(corsac_draw* draw, corsac_mat4* out);
int corsac_draw_cube(corsac_draw* draw, double x, double y, double z, double size);
int corsac_draw_sphere(corsac_draw* draw, double x, double y, double z, double radius, int segments);
int corsac_draw_plane(corsac_draw* draw, double x, double y, double z, double width, double depth);
int corsac_draw_mesh(corsac_draw* draw, corsac_mesh* mesh, double x, double y, double z, double sx, double sy,
                     double sz);
int corsac_draw_mesh_range(corsac_draw* draw, corsac_mesh* mesh, int first, int count, double x, double y, double z,
                           double sx, double sy, double sz);
int corsac_draw_instances(corsac_draw* draw, corsac_mesh* mesh, const corsac_instance* instances, int count, double x,
                          double y, double z);
int corsac_draw_release_mesh(corsac_draw* draw, corsac_mesh* mesh);
int corsac_draw_reserve_mesh_space(corsac_draw* draw, double vertexBytes, double indexBytes);
