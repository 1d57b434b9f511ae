#pragma once

#include "frame/numbers.hpp"

#include <algorithm>
#include <array>

namespace corsac::draw {

// (x, y) becomes x * across + y * up + offset.
struct Affine2 {
    Vec2 across{1, 0}, up{0, 1}, offset;

    Vec2 turn(double x, double y) const { return {across.x * x + up.x * y, across.y * x + up.y * y}; }
    Vec2 apply(double x, double y) const {
        const Vec2 turned = turn(x, y);
        return {turned.x + offset.x, turned.y + offset.y};
    }

    Affine2 translated(double x, double y) const { return {across, up, apply(x, y)}; }
    Affine2 scaled(double x, double y) const { return {turn(x, 0), turn(0, y), offset}; }
    Affine2 sheared(double x, double y) const { return {turn(1, y), turn(x, 1), offset}; }
    // By the part of the matrix that takes x and y to x and y.
    Affine2 times(const Mat4& matrix) const {
        const auto& m = matrix.m;
        return {turn(m[0], m[1]), turn(m[4], m[5]), apply(m[12], m[13])};
    }
    Affine2 times(const Affine2& first) const {
        return {turn(first.across.x, first.across.y), turn(first.up.x, first.up.y),
                apply(first.offset.x, first.offset.y)};
    }
    // It has numbers that are not finite if there is none.
    Affine2 inverse() const;
    bool isIdentity() const { return offset == Vec2{} && across == Vec2{1, 0} && up == Vec2{0, 1}; }
    bool usable() const;
};

// A 3D transform. Its offset is in doubles, so that it can hold a place in a large world.
struct Affine3 {
    using Column = float __attribute__((vector_size(16)));

    std::array<Column, 3> axes{Column{1, 0, 0, 0}, Column{0, 1, 0, 0}, Column{0, 0, 1, 0}};
    Vec3 offset;

    Column turn(float x, float y, float z) const { return axes[0] * x + axes[1] * y + axes[2] * z; }
    Vec3 apply(double x, double y, double z) const {
        return {offset.x + axes[0][0] * x + axes[1][0] * y + axes[2][0] * z,
                offset.y + axes[0][1] * x + axes[1][1] * y + axes[2][1] * z,
                offset.z + axes[0][2] * x + axes[1][2] * y + axes[2][2] * z};
    }

    Affine3 scaled(double x, double y, double z) const {
        return {{axes[0] * static_cast<float>(x), axes[1] * static_cast<float>(y), axes[2] * static_cast<float>(z)},
                offset};
    }
    // By a quaternion of any length. One of no length does nothing.
    Affine3 rotated(float x, float y, float z, float w) const {
        const float squared = x * x + y * y + z * z + w * w;
        const float s = squared > 1e-30F ? 2 / squared : 0;
        return {{turn(1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)),
                 turn(s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)),
                 turn(s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y))},
                offset};
    }
    Affine3 times(const Mat4& matrix) const {
        const auto& m = matrix.m;
        return {{turn(m[0], m[1], m[2]), turn(m[4], m[5], m[6]), turn(m[8], m[9], m[10])}, apply(m[12], m[13], m[14])};
    }
    bool usable() const {
        const Column squares = axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2];
        return squares[0] + squares[1] + squares[2] + offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <=
               1e37;
    }
};

using Axes = decltype(Affine3::axes);

inline Floats floatsOf(const Vec3& vector) { return floatsOf(Pair{vector.x, vector.y}, Pair{vector.z, 0}); }

// The determinant, which is negative for a mirror image.
inline float handednessOf(const Axes& axes) {
    const auto shifted = [](Floats vector) { return __builtin_shufflevector(vector, vector, 1, 2, 0, 3); };
    const auto& [a, b, c] = axes;
    const Floats terms = a * shifted(b * shifted(c) - shifted(b) * c);
    return terms[0] + terms[1] + terms[2];
}

Mat4 matrixOf(const Affine2& transform);
Mat4 matrixOf(const Affine3& transform);
// Gives the matrix, or throws if it has a bad number or is a projection.
const Mat4& requireAffine(const char* call, const Mat4& matrix);

// Turns the axes of a matrix about `axis`, which is in the matrix's own coordinates and has some length. The angle is
// at most maxQuickAngle.
[[gnu::always_inline]] inline Axes turned(const Axes& axes, Floats axis, double angle) {
    const Floats squares = axis * axis;
    if (const float squared = squares[0] + squares[1] + squares[2]; std::fabs(squared - 1) > 2e-7F)
        axis /= std::sqrt(squared);
    const auto [sine, cosine] = quickSineAndCosine(angle);
    const Floats turn = floatsOf(Pair{sine, cosine}, Pair{sine, cosine});
    // Rodrigues' formula. All that needs the angle comes last, as its sine takes long.
    const auto [a, b, c] = axes;
    const Floats along = a * axis[0] + b * axis[1] + c * axis[2];
    const auto column = [&](Floats before, Floats fixed, Floats across) {
        return fixed + (before - fixed) * turn[1] + across * turn[0];
    };
    return {column(a, along * axis[0], b * axis[2] - c * axis[1]),
            column(b, along * axis[1], c * axis[0] - a * axis[2]),
            column(c, along * axis[2], a * axis[1] - b * axis[0])};
}

// Whether `turned` takes this axis as it is.
inline bool isQuickAxis(Floats axis) {
    const Floats sizes = magnitude(axis);
    return all(sizes <= 1e15F) && any(sizes >= 1e-15F);
}

// `Depth` counts the base, which is never popped.
template <class Transform, int Depth>
class TransformStack {
public:
    TransformStack() = default;
    TransformStack(const TransformStack&) = delete;
    TransformStack& operator=(const TransformStack& other) {
        if (this != &other) top_ = std::copy<const Transform*>(other.items_.data(), other.top_ + 1, items_.data()) - 1;
        return *this;
    }

    const Transform& top() const { return *top_; }
    Transform& top() { return *top_; }

    bool push() {
        if (top_ == &items_.back()) return false;
        top_[1] = *top_;
        ++top_;
        return true;
    }
    bool pop() {
        if (top_ == items_.data()) return false;
        --top_;
        return true;
    }
    void reset() { *(top_ = items_.data()) = {}; }

private:
    std::array<Transform, Depth> items_{};
    Transform* top_ = items_.data();
};

}  // namespace corsac::draw
