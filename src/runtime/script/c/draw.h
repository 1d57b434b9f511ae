#pragma once

// The calls that games make per object. Needs math.h.

typedef struct corsac_draw corsac_draw;
typedef struct corsac_image corsac_image;
typedef struct corsac_mesh corsac_mesh;

// Laid out as corsac::Instance.
typedef struct {
    float x, y, z, sx, sy, sz, qx, qy, qz, qw;
    uint8_t r, g, b, a;
    float angle, ax, ay, az;
} corsac_instance;

int corsac_draw_set_color(corsac_draw* draw, double r, double g, double b, double a);
int corsac_draw_set_texture(corsac_draw* draw, corsac_image* image);
int corsac_draw_set_layer(corsac_draw* draw, int layer);
void corsac_draw_clear_texture(corsac_draw* draw);
int corsac_draw_set_texture_rect(corsac_draw* draw, double u0, double v0, double u1, double v1);

int corsac_draw_push_2d(corsac_draw* draw);
int corsac_draw_pop_2d(corsac_draw* draw);
void corsac_draw_reset_2d(corsac_draw* draw);
int corsac_draw_translate_2d(corsac_draw* draw, double x, double y);
int corsac_draw_rotate_2d(corsac_draw* draw, double angle);
int corsac_draw_scale_2d(corsac_draw* draw, double x, double y);
int corsac_draw_transform_2d(corsac_draw* draw, const corsac_mat4* matrix);
int corsac_draw_set_matrix_2d(corsac_draw* draw, const corsac_mat4* matrix);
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
int corsac_draw_transform(corsac_draw* draw, const corsac_mat4* matrix);
int corsac_draw_set_model_matrix(corsac_draw* draw, const corsac_mat4* matrix);
int corsac_draw_cube(corsac_draw* draw, double x, double y, double z, double size);
int corsac_draw_sphere(corsac_draw* draw, double x, double y, double z, double radius, int segments);
int corsac_draw_plane(corsac_draw* draw, double x, double y, double z, double width, double depth);
int corsac_draw_mesh(corsac_draw* draw, corsac_mesh* mesh, double x, double y, double z, double sx, double sy,
                     double sz);
int corsac_draw_mesh_range(corsac_draw* draw, corsac_mesh* mesh, int first, int count, double x, double y, double z,
                           double sx, double sy, double sz);
int corsac_draw_instances(corsac_draw* draw, corsac_mesh* mesh, const corsac_instance* instances, int count, double x,
                          double y, double z);
int corsac_draw_reserve_mesh_space(corsac_draw* draw, double vertexBytes, double indexBytes);
