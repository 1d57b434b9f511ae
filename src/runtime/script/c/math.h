#pragma once

// Laid out as corsac::Mat4. Lua reaches the elements through `.m`.
typedef struct corsac_mat4 {
    float elements[16];
} corsac_mat4;

int corsac_mat4_ortho(corsac_mat4* out, double left, double right, double bottom, double top, double near, double far);
int corsac_mat4_perspective(corsac_mat4* out, double fovY, double aspect, double near, double far);
int corsac_mat4_look_at(corsac_mat4* out, double eyeX, double eyeY, double eyeZ, double centerX, double centerY,
                        double centerZ, double upX, double upY, double upZ);
int corsac_mat4_translate(corsac_mat4* out, double x, double y, double z);
int corsac_mat4_rotate(corsac_mat4* out, double angle, double x, double y, double z);
int corsac_mat4_scale(corsac_mat4* out, double x, double y, double z);
void corsac_mat4_mul(corsac_mat4* out, const corsac_mat4* a, const corsac_mat4* b);
int corsac_mat4_inverse(corsac_mat4* out, const corsac_mat4* matrix);
void corsac_mat4_transform_point(const corsac_mat4* matrix, double x, double y, double z, double* out);
void corsac_mat4_transform_direction(const corsac_mat4* matrix, double x, double y, double z, double* out);
