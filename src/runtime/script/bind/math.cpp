#include "script/boundary.hpp"

#include <corsac/matrix.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

extern "C" {
#include "script/c/math.h"
}

using namespace corsac;
using namespace corsac::script;
namespace mat4 = math::mat4;

namespace {

Mat4 load(const corsac_mat4* matrix) { return std::bit_cast<Mat4>(*matrix); }

void store(corsac_mat4* out, const Mat4& matrix) { *out = std::bit_cast<corsac_mat4>(matrix); }

void store(double* out, Vec3 v) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

}  // namespace

int corsac_mat4_ortho(corsac_mat4* out, double left, double right, double bottom, double top, double near, double far) {
    return guarded([&] { store(out, mat4::ortho(left, right, bottom, top, near, far)); });
}

int corsac_mat4_perspective(corsac_mat4* out, double fovY, double aspect, double near, double far) {
    return guarded([&] { store(out, mat4::perspective(fovY, aspect, near, far)); });
}

int corsac_mat4_look_at(corsac_mat4* out, double eyeX, double eyeY, double eyeZ, double centerX, double centerY,
                        double centerZ, double upX, double upY, double upZ) {
    return guarded([&] { store(out, mat4::lookAt({eyeX, eyeY, eyeZ}, {centerX, centerY, centerZ}, {upX, upY, upZ})); });
}

int corsac_mat4_translate(corsac_mat4* out, double x, double y, double z) {
    return guarded([&] { store(out, mat4::translate(x, y, z)); });
}

int corsac_mat4_rotate(corsac_mat4* out, double angle, double x, double y, double z) {
    return guarded([&] { store(out, mat4::rotate(angle, x, y, z)); });
}

int corsac_mat4_scale(corsac_mat4* out, double x, double y, double z) {
    return guarded([&] { store(out, mat4::scale(x, y, z)); });
}

void corsac_mat4_mul(corsac_mat4* out, const corsac_mat4* a, const corsac_mat4* b) { store(out, load(a) * load(b)); }

int corsac_mat4_inverse(corsac_mat4* out, const corsac_mat4* matrix) {
    return guarded([&] { store(out, mat4::inverse(load(matrix))); });
}

void corsac_mat4_transform_point(const corsac_mat4* matrix, double x, double y, double z, double* out) {
    store(out, mat4::transformPoint(load(matrix), {x, y, z}));
}

void corsac_mat4_transform_direction(const corsac_mat4* matrix, double x, double y, double z, double* out) {
    store(out, mat4::transformDirection(load(matrix), {x, y, z}));
}
