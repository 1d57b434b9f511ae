#include "love/math/generator.hpp"
#include "love/math/geometry.hpp"
#include "love/math/noise.hpp"
#include "script/boundary.hpp"

#include <cmath>
#include <cstdint>

extern "C" {
#include "script/c/love_math.h"
}

using namespace corsac;
using namespace corsac::script;

namespace {

// As an x86 processor converts it.
std::uint64_t loveSeedOf(double number) {
    constexpr double half = 0x1p63;
    if (number >= half) return number < 2 * half ? static_cast<std::uint64_t>(number) : 0;
    return static_cast<std::uint64_t>(number > -half ? static_cast<std::int64_t>(number) : INT64_MIN);
}

love::Generator& loveGenerator(corsac_love_generator* generator) {
    return *reinterpret_cast<love::Generator*>(generator);
}

love::PointSpan lovePointSpan(const float* points, int count) {
    return {reinterpret_cast<const love::Point*>(points), static_cast<std::size_t>(count)};
}

void leaveLovePoints(const std::vector<love::Point>& points) {
    setResult({reinterpret_cast<const char*>(points.data()), points.size() * sizeof(love::Point)});
}

love::Matrix& loveMatrixAt(float* matrix) { return *reinterpret_cast<love::Matrix*>(matrix); }
const love::Matrix& loveMatrixAt(const float* matrix) { return *reinterpret_cast<const love::Matrix*>(matrix); }

}  // namespace

void corsac_love_seed(corsac_love_generator* generator, double low, double high, bool isSplit) {
    loveGenerator(generator) =
        love::Generator::seeded(isSplit ? loveSeedOf(high) << 32 | (loveSeedOf(low) & UINT32_MAX) : loveSeedOf(low));
}

double corsac_love_random(corsac_love_generator* generator) { return loveGenerator(generator).number(); }
double corsac_love_random_normal(corsac_love_generator* generator) { return loveGenerator(generator).normal(); }

float corsac_love_noise1(float x) { return love::noise(x); }
float corsac_love_noise2(float x, float y) { return love::noise(x, y); }
float corsac_love_noise3(float x, float y, float z) { return love::noise(x, y, z); }
float corsac_love_noise4(float x, float y, float z, float w) { return love::noise(x, y, z, w); }

float corsac_love_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

float corsac_love_to_gamma(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

bool corsac_love_is_convex(const float* points, int count) { return love::isConvex(lovePointSpan(points, count)); }

void corsac_love_curve_point(const float* points, int count, double t, float* out) {
    guarded([&] {
        const love::Point point = love::pointOnCurve(lovePointSpan(points, count), t);
        out[0] = point.x, out[1] = point.y;
    });
}

int corsac_love_triangulate(const float* points, int count) {
    return guarded([&] { leaveLovePoints(love::clipEars(lovePointSpan(points, count))); });
}

int corsac_love_curve_part(const float* points, int count, double from, double to) {
    return guarded([&] { leaveLovePoints(love::partOfCurve(lovePointSpan(points, count), from, to)); });
}

int corsac_love_curve_halve(const float* points, int count, int depth) {
    return guarded([&] { leaveLovePoints(love::halveCurve(lovePointSpan(points, count), depth)); });
}

void corsac_love_matrix_set(float* matrix, float x, float y, float angle, float sx, float sy, float ox, float oy,
                            float kx, float ky) {
    loveMatrixAt(matrix) = love::Affine::placing({x, y}, angle, {sx, sy}, {ox, oy}, {kx, ky}).matrix();
}

void corsac_love_matrix_multiply(float* matrix, const float* right) {
    loveMatrixAt(matrix) = love::product(loveMatrixAt(matrix), loveMatrixAt(right));
}

void corsac_love_matrix_apply(float* matrix, float a, float b, float c, float d, float x, float y) {
    for (int row = 0; row < 4; ++row) {
        const float first = matrix[row], second = matrix[4 + row];
        matrix[row] = a * first + b * second;
        matrix[4 + row] = c * first + d * second;
        matrix[12 + row] += x * first + y * second;
    }
}

void corsac_love_matrix_rotate(float* matrix, float angle) {
    const float cosine = std::cos(angle), sine = std::sin(angle);
    corsac_love_matrix_apply(matrix, cosine, sine, -sine, cosine, 0, 0);
}

void corsac_love_matrix_invert(const float* matrix, float* out) {
    loveMatrixAt(out) = love::inverseOf(loveMatrixAt(matrix));
}

float corsac_love_matrix_point(const float* matrix, int axis, float x, float y) {
    return matrix[axis] * x + matrix[4 + axis] * y + matrix[12 + axis];
}
