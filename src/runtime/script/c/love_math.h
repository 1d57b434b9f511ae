#pragma once

// love.math. A point is two floats, and a matrix sixteen, by columns.

// The spare is the second number of a normal pair, or is infinite.
typedef struct corsac_love_generator {
    uint64_t state, seed;
    double spare;
} corsac_love_generator;

// `low` is the whole seed unless `isSplit`.
void corsac_love_seed(corsac_love_generator* generator, double low, double high, bool isSplit);
double corsac_love_random(corsac_love_generator* generator);
double corsac_love_random_normal(corsac_love_generator* generator);

float corsac_love_noise1(float x);
float corsac_love_noise2(float x, float y);
float corsac_love_noise3(float x, float y, float z);
float corsac_love_noise4(float x, float y, float z, float w);
float corsac_love_to_linear(float value);
float corsac_love_to_gamma(float value);

bool corsac_love_is_convex(const float* points, int count);
void corsac_love_curve_point(const float* points, int count, double t, float* out);
// These leave points for `corsac_result_data`.
int corsac_love_triangulate(const float* points, int count);
int corsac_love_curve_part(const float* points, int count, double from, double to);
int corsac_love_curve_halve(const float* points, int count, int depth);

void corsac_love_matrix_set(float* matrix, float x, float y, float angle, float sx, float sy, float ox, float oy,
                            float kx, float ky);
void corsac_love_matrix_multiply(float* matrix, const float* right);
// Multiplies it by the matrix with the columns (a, b), (c, d) and (x, y).
void corsac_love_matrix_apply(float* matrix, float a, float b, float c, float d, float x, float y);
void corsac_love_matrix_rotate(float* matrix, float angle);
void corsac_love_matrix_invert(const float* matrix, float* out);
// One coordinate of a transformed point.
float corsac_love_matrix_point(const float* matrix, int axis, float x, float y);
