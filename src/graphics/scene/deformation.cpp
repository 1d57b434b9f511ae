#include "scene/deformation.hpp"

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

void addJoints(Frame& frame, std::span<const Mat4> joints) {
    Matrix3x4* row = addJointRows(frame, joints.size());
    for (const auto& [m] : joints)
        *row++ = rowsOf(load<Floats>(m.data()), load<Floats>(&m[4]), load<Floats>(&m[8]), load<Floats>(&m[12]));
}

uint addWeights(Frame& frame, std::span<const float> weights) {
    const auto count = static_cast<uint>(weights.size() - std::ranges::count(weights, 0.0F));
    Matrix3x4* const rows = addJointRows(frame, Part::rowsOfWeights(count));
    for (std::size_t target = 0, i = 0; target < weights.size(); ++target) {
        if (weights[target] == 0) continue;
        float* const pair = &rows[i / 6][i / 2 % 3][i % 2 * 2];
        pair[0] = float(target), pair[1] = weights[target];
        ++i;
    }
    return count;
}

}  // namespace corsac::draw
