#pragma once

// LÖVE's transforms, in floats as it has them, so that corners round as they do there.

#include "frame/numbers.hpp"
#include "love/graphics/quads.hpp"

#include <cmath>

namespace corsac::love {

// By columns.
using Matrix = std::array<float, 16>;

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator-(Point a) { return {-a.x, -a.y}; }
inline Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }

inline Point directionOf(float angle) {
    const auto [sine, cosine] = draw::sineAndCosine(angle);
    return {float(cosine), float(sine)};
}

// Two points, as x, y, x, y.
using PointPair = draw::Floats;

inline PointPair pairOf(Point a, Point b) { return PointPair{a.x, a.y, b.x, b.y}; }
inline PointPair firstsOf(PointPair a, PointPair b) { return __builtin_shufflevector(a, b, 0, 1, 4, 5); }

struct Affine {
    Point right{1, 0}, down{0, 1}, origin;

    // What LÖVE's drawing calls make of their last nine arguments.
    static Affine placing(Point at, float angle, Point scale, Point offset, Point shear) {
        const auto [cosine, sine] = angle == 0 ? Point{1, 0} : directionOf(angle);
        const Point right{cosine * scale.x - shear.y * sine * scale.y, sine * scale.x + shear.y * cosine * scale.y},
            down{shear.x * cosine * scale.x - sine * scale.y, shear.x * sine * scale.x + cosine * scale.y};
        return {right, down, at - right * offset.x - down * offset.y};
    }
    // It leaves out z and w.
    static Affine of(const Matrix& m) { return {{m[0], m[1]}, {m[4], m[5]}, {m[12], m[13]}}; }

    Point turned(Point vector) const { return right * vector.x + down * vector.y; }
    Point operator()(Point point) const { return turned(point) + origin; }
    PointPair operator()(PointPair points) const {
        return pairOf(right, right) * __builtin_shufflevector(points, points, 0, 0, 2, 2) +
               pairOf(down, down) * __builtin_shufflevector(points, points, 1, 1, 3, 3) + pairOf(origin, origin);
    }
    Affine operator*(const Affine& inner) const {
        return {turned(inner.right), turned(inner.down), (*this)(inner.origin)};
    }
    Matrix matrix() const {
        return {right.x, right.y, 0, 0, down.x, down.y, 0, 0, 0, 0, 1, 0, origin.x, origin.y, 0, 1};
    }

    // The rectangle from the origin to `size`.
    Quad quad(Point size, Point firstUv, Point lastUv, std::uint32_t color, std::uint32_t style) const {
        return {origin, down * size.y + origin, right * size.x + origin, firstUv, lastUv, color, style};
    }
};

Matrix product(const Matrix& outer, const Matrix& inner);
// Whether it leaves z and w alone.
bool isFlat(const Matrix& matrix);

// The current transform is `deep` times `flat`. Records are written with `flat` applied, and the GPU applies the rest.
struct Transform {
    Affine flat;
    double pixelScale = 1;               // LÖVE's estimate, from which it chooses segments and the width of smoothing
    std::shared_ptr<const Matrix> deep;  // none unless a game has applied a matrix that is not flat

    Matrix matrix() const { return deep ? product(*deep, flat.matrix()) : flat.matrix(); }
    void replace(const Matrix& matrix);
    Point forward(Point point) const { return (deep ? Affine::of(matrix()) : flat)(point); }
    Point backward(Point point) const;
};

}  // namespace corsac::love
