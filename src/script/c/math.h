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

typedef struct corsac_random corsac_random;

int corsac_fresh_seed(double* out);
corsac_random* corsac_random_new(int64_t seed);
void corsac_random_free(corsac_random* random);
double corsac_random_number(corsac_random* random);
int corsac_random_between(corsac_random* random, double low, double high, double* out);
int corsac_random_integer(corsac_random* random, int64_t low, int64_t high, double* out);
int corsac_random_chance(corsac_random* random, double probability, double* out);
int corsac_random_normal(corsac_random* random, double mean, double deviation, double* out);
int corsac_random_state(const corsac_random* random);
int corsac_random_set_state(corsac_random* random, const char* state, size_t size);

typedef struct corsac_noise corsac_noise;

corsac_noise* corsac_noise_new(int64_t seed, double frequency, int octaves, double lacunarity, double gain);
void corsac_noise_free(corsac_noise* noise);
int corsac_noise_at(const corsac_noise* noise, double x, double y, double z, double* out);
