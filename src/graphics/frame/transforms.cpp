#include "frame/transforms.hpp"

#include "base/fail.hpp"

namespace corsac::draw {

Affine2 Affine2::inverse() const {
    const double area = across.x * up.y - across.y * up.x;
    return Affine2{Vec2{up.y, -across.y} / area, Vec2{-up.x, across.x} / area, {}}.translated(-offset.x, -offset.y);
}

bool Affine2::usable() const { return draw::usable(across.x, across.y, up.x, up.y, offset.x, offset.y); }

Mat4 matrixOf(const Affine2& transform) {
    const auto column = [](Vec2 side) { return Floats{float(side.x), float(side.y), 0, 0}; };
    return matrixOf(Affine3{{column(transform.across), column(transform.up), Floats{0, 0, 1, 0}},
                            {transform.offset.x, transform.offset.y, 0}});
}

Mat4 matrixOf(const Affine3& transform) {
    const auto& [a, b, c] = transform.axes;
    const auto& [x, y, z] = transform.offset;
    return {{a[0], a[1], a[2], 0, b[0], b[1], b[2], 0, c[0], c[1], c[2], 0, float(x), float(y), float(z), 1}};
}

const Mat4& requireAffine(const char* call, const Mat4& matrix) {
    const auto& m = matrix.m;
    for (const float element : m) requireUsable(call, "an element of the matrix", element);
    // Inverting an affine matrix leaves rounding errors in its last row.
    if (std::fabs(m[3]) + std::fabs(m[7]) + std::fabs(m[11]) + std::fabs(m[15] - 1) > 1e-3F)
        fail("{}: the matrix's last row is {:g}, {:g}, {:g}, {:g}; pass one that ends in 0, 0, 0, 1, with its "
             "translation in elements 12 to 14, and give a projection to setViewProjection",
             call, m[3], m[7], m[11], m[15]);
    return matrix;
}

}  // namespace corsac::draw
