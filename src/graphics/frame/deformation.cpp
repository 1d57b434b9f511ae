#include "frame/deformation.hpp"

#include "base/fail.hpp"
#include "frame/limits.hpp"

#include <algorithm>

namespace corsac::draw {

namespace {

Matrix3x4* addJointRows(Frame& frame, std::size_t count) {
    const std::size_t first = frame.joints.size();
    if (first + count > maxJoints) fail("draw:model: a frame holds at most {} joints; draw fewer poses", maxJoints);
    frame.joints.resize(first + count);
    return frame.joints.data() + first;
}

}  // namespace

void writeJoints(std::span<const Mat4> joints, Matrix3x4* rows) {
    for (const auto& [m] : joints)
        *rows++ = rowsOf(load<Floats>(m.data()), load<Floats>(&m[4]), load<Floats>(&m[8]), load<Floats>(&m[12]));
}

void addJoints(Frame& frame, std::span<const Mat4> joints) { writeJoints(joints, addJointRows(frame, joints.size())); }

void addWeights(Frame& frame, std::span<const float> weights) {
    Matrix3x4* const rows = addJointRows(frame, Part::rowsOfWeights(weights.size()));
    std::fill_n(rows, Part::rowsOfWeights(weights.size()), Matrix3x4{});
    for (std::size_t i = 0; i < weights.size(); ++i) {
        rows[i / 6][i / 2 % 3][i % 2] = weights[i];
        if (weights[i] != 0) rows[i / 32 * 32 / 6][0][2 + i / 16 % 2] += float(1 << i % 16);
    }
}

}  // namespace corsac::draw
