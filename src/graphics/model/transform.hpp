#pragma once

// The arithmetic that poses do for every joint, in vectors of four floats. A quaternion is x, y, z, w.

#include "frame/lanes.hpp"

#include <corsac/math.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>

#include <bit>
#include <cmath>
#include <utility>
#include <vector>

namespace corsac::model {

using draw::Floats;
using draw::higher;
using draw::lower;
using draw::magnitude;

template <int X, int Y, int Z, int W>
Floats pick(Floats lanes) {
    return __builtin_shufflevector(lanes, lanes, X, Y, Z, W);
}

// In every lane.
inline Floats dot(Floats a, Floats b) {
    const Floats products = a * b, pairs = products + pick<1, 0, 3, 2>(products);
    return pairs + pick<2, 3, 0, 1>(pairs);
}

inline Floats lerp(Floats from, Floats to, float share) { return from + (to - from) * share; }
inline float largest(Floats vector) { return std::max({vector[0], vector[1], vector[2]}); }

inline constexpr Floats noTurn{0, 0, 0, 1}, ones{1, 1, 1, 0};

inline Floats unit(Floats quaternion) {
    const float squared = dot(quaternion, quaternion)[0];
    return squared > 0 ? quaternion / std::sqrt(squared) : noTurn;
}

inline Floats reversed(Floats quaternion) { return quaternion * Floats{-1, -1, -1, 1}; }

// Turns by `q`, then by `p`.
inline Floats times(Floats p, Floats q) {
    return q * p[3] + pick<3, 2, 1, 0>(q) * Floats{1, -1, 1, -1} * p[0] +
           pick<2, 3, 0, 1>(q) * Floats{1, 1, -1, -1} * p[1] + pick<1, 0, 3, 2>(q) * Floats{-1, 1, 1, -1} * p[2];
}

// Goes one share of the way between any two rotations, the short way round. For an angle a between the quaternions,
// sin(share * a) / sin(a) is a power series in cos(a) - 1, whose coefficients depend on the share alone.
class Slerp {
public:
    explicit Slerp(float share) : share_(share) {
        const Floats shares{1 - share, share, 0, 0};
        terms_[0] = shares;
        for (std::size_t i = 1; i < terms_.size(); ++i)
            terms_[i] = terms_[i - 1] * (shares * shares - float(i * i)) * (1 / float(i * (2 * i + 1)));
    }

    float share() const { return share_; }

    Floats operator()(Floats from, Floats to) const {
        const Floats cosine = dot(from, to);
        to = std::bit_cast<Floats>(std::bit_cast<draw::Ints>(to) ^ (std::bit_cast<draw::Ints>(cosine) & INT32_MIN));
        if (const float size = std::fabs(cosine[0]); size < 0.7F) [[unlikely]] {
            const float angle = std::acos(size);
            return unit(from * std::sin((1 - share_) * angle) + to * std::sin(share_ * angle));
        }
        return sum<6>(from, to, magnitude(cosine));
    }

    // Quicker, where the dot product of the two is at least this.
    static constexpr float closeCosine = 0.99F;
    Floats close(Floats from, Floats to) const { return sum<2>(from, to, dot(from, to)); }

private:
    template <int Last>
    Floats sum(Floats from, Floats to, Floats cosine) const {
        Floats weights = terms_[Last];
        for (int i = Last - 1; i >= 0; --i) weights = weights * (cosine - 1) + terms_[i];
        return from * weights[0] + to * weights[1];
    }

    float share_;
    std::array<Floats, 7> terms_{};
};

// The columns of a Mat4 whose last row is 0, 0, 0, 1.
struct Matrix {
    Floats x{1, 0, 0, 0}, y{0, 1, 0, 0}, z{0, 0, 1, 0}, w{0, 0, 0, 1};

    Floats turn(Floats vector) const { return x * vector[0] + y * vector[1] + z * vector[2]; }
    Floats apply(Floats point) const { return turn(point) + w; }
    Matrix operator*(const Matrix& first) const {
        return {turn(first.x), turn(first.y), turn(first.z), apply(first.w)};
    }
};

inline Matrix matrixOf(const Mat4& matrix) {
    const float* m = matrix.m.data();
    return {draw::load<Floats>(m), draw::load<Floats>(m + 4), draw::load<Floats>(m + 8), draw::load<Floats>(m + 12)};
}

inline void store(const Matrix& matrix, Mat4& to) {
    float* at = to.m.data();
    for (const Floats column : {matrix.x, matrix.y, matrix.z, matrix.w})
        std::memcpy(std::exchange(at, at + 4), &column, sizeof column);
}

inline Matrix matrixOf(Floats move, Floats q, Floats scale) {
    const Floats twice = q + q, a = pick<1, 0, 3, 3>(q), b = pick<2, 3, 0, 3>(q), c = pick<3, 2, 1, 3>(q);
    const Floats first = a * Floats{-1, 1, -1, 0}, second = b * Floats{-1, 1, 1, 0}, third = c * Floats{-1, -1, 1, 0};
    return {(Floats{1, 0, 0, 0} + first * twice[1] + second * twice[2]) * scale[0],
            (Floats{0, 1, 0, 0} - first * twice[0] + third * twice[2]) * scale[1],
            (Floats{0, 0, 1, 0} - second * twice[0] - third * twice[1]) * scale[2], move + Floats{0, 0, 0, 1}};
}

// Only the first three lanes count.
struct Box {
    Floats min = Floats{} + INFINITY, max = Floats{} - INFINITY;

    bool isEmpty() const { return !(min[0] <= max[0]); }
    Floats middle() const { return min * 0.5F + max * 0.5F; }
    Floats half() const { return max * 0.5F - min * 0.5F; }

    void add(Floats point) { min = lower(point, min), max = higher(point, max); }
    void add(const Box& box) { min = lower(box.min, min), max = higher(box.max, max); }
    // Grows to hold a box as `by` moves it.
    void add(Floats middle, Floats half, const Matrix& by) {
        const Floats centre = by.apply(middle);
        const Floats reach = magnitude(by.x) * half[0] + magnitude(by.y) * half[1] + magnitude(by.z) * half[2];
        add({centre - reach, centre + reach});
    }
    void add(const Box& box, const Matrix& by) { add(box.middle(), box.half(), by); }
};

// Where each node is in its parent, and the morph weights.
struct Locals {
    enum Path : std::uint8_t { Move, Turn, Scale };
    static constexpr std::size_t slotOf(std::size_t node, Path path) { return 3 * node + path; }

    Floats& at(std::size_t node, Path path) { return slots[slotOf(node, path)]; }
    const Floats& at(std::size_t node, Path path) const { return slots[slotOf(node, path)]; }

    std::vector<Floats> slots;
    std::vector<float> weights;  // of one node after another
};

// In doubles, for what is done once for a pose.

inline glm::dvec3 precise(Floats vector) { return {vector[0], vector[1], vector[2]}; }
inline glm::dvec3 precise(const Vec3& vector) { return {vector.x, vector.y, vector.z}; }
inline Vec3 vectorOf(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }
inline Floats lanesOf(const glm::dvec3& v) { return Floats{float(v.x), float(v.y), float(v.z), 0}; }
inline Floats lanesOf(const glm::dquat& q) { return Floats{float(q.x), float(q.y), float(q.z), float(q.w)}; }
inline glm::dquat quaternionOf(Floats q) { return {q[3], q[0], q[1], q[2]}; }

struct Affine {
    glm::dmat3 axes{1};
    glm::dvec3 offset{0};

    glm::dvec3 apply(const glm::dvec3& point) const { return axes * point + offset; }
    Affine operator*(const Affine& first) const { return {axes * first.axes, apply(first.offset)}; }
    // False if it flattens what it moves.
    bool hasInverse() const { return std::isnormal(glm::determinant(axes)); }
    // It subtracts first, which loses nothing far from the origin.
    glm::dvec3 undo(const glm::dvec3& point) const { return glm::inverse(axes) * (point - offset); }
};

inline Affine precise(const Matrix& m) { return {{precise(m.x), precise(m.y), precise(m.z)}, precise(m.w)}; }
inline Affine precise(const Mat4& matrix) { return precise(matrixOf(matrix)); }

inline Mat4 mat4Of(const Affine& affine) {
    Mat4 matrix;
    store({lanesOf(affine.axes[0]), lanesOf(affine.axes[1]), lanesOf(affine.axes[2]), lanesOf(affine.offset) + noTurn},
          matrix);
    return matrix;
}

// Scale and shear are taken out. Mirrored axes count as mirrored along x.
inline glm::dquat rotationOf(const glm::dmat3& axes) {
    const glm::dvec3 z = glm::normalize(axes[2]), x = glm::normalize(glm::cross(axes[1], z));
    return std::isnan(x.x) ? glm::dquat(1, 0, 0, 0) : glm::quat_cast(glm::dmat3(x, glm::cross(z, x), z));
}

}  // namespace corsac::model
