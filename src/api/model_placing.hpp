#pragma once

#include "model/pose_state.hpp"
#include "recorder/recorder.hpp"

namespace corsac::api {

// The offset stays in doubles.
inline draw::Affine3 within(const draw::Affine3& outer, const model::Affine& inner) {
    const auto column = [&](int i) {
        return outer.turn(float(inner.axes[i].x), float(inner.axes[i].y), float(inner.axes[i].z));
    };
    return {{column(0), column(1), column(2)}, outer.apply(inner.offset.x, inner.offset.y, inner.offset.z)};
}

// From a model's coordinates to the world's, for the numbers that draw:model takes.
inline draw::Affine3 matrixOfCall(draw::Recorder& recorder, const char* call, const Vec3& at, double scale) {
    draw::requireUsable(call, "x y z scale", at.x, at.y, at.z, scale);
    draw::Affine3 matrix = recorder.scene.matrix().scaled(scale, scale, scale);
    matrix.offset += at;
    return matrix;
}

}  // namespace corsac::api
