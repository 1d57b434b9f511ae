#pragma once

#include <corsac/math.hpp>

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
    Affine2 rotated(double angle) const;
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
