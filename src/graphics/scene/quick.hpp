#pragma once

// The `try` methods of SceneRecorder. Context says what they promise.

#include "scene/recorder.hpp"

namespace corsac::draw {

[[gnu::always_inline]] inline bool SceneRecorder::tryTranslate(double x, double y, double z) {
    return usable(x, y, z) && models_.tryTranslate(x, y, z);
}

[[gnu::always_inline]] inline bool SceneRecorder::tryRotate(double angle, double x, double y, double z) {
    const Floats axis = floatsOf(Pair{x, y}, Pair{z, 0});
    return std::fabs(angle) <= maxQuickAngle && isQuickAxis(axis) && models_.tryRotate(angle, axis);
}

// `scale` must be even, or else the model stack must have settled. Only a repeat is sure to call no function.
[[gnu::always_inline]] inline bool SceneRecorder::tryPlace(const Solid& solid, const Vec3& at, const Vec3& scale,
                                                           bool isRepeat) {
    Batcher& batcher = context_.batcher();
    const ModelStack::Item& top = models_.top();
    const Floats a = top.axes[0] * float(scale.x), b = top.axes[1] * float(scale.y), c = top.axes[2] * float(scale.z);
    const Pair xy = load<Pair>(&top.offset) + Pair{at.x, at.y};
    const double z = top.offset.z + at.z;
    const Floats far = floatsOf(xy, Pair{z, z});
    if (!all((magnitude(a) + magnitude(b)) + (magnitude(c) + magnitude(far)) <= largest_)) [[unlikely]]
        return false;
    const uint color = context_.color();
    const Placed::Appearance appearance{color, solid.style, solid.part, solid.uses | usesOfColor(color)};
    Placed* const placed =
        isRepeat ? batcher.repeatInstances(1) : batcher.addInstances(1, solid.mesh, context_.state().texture.surface);
    placed->set({a, b, c}, {xy[0], xy[1], z}, appearance, top.axis, top.angle);
    return true;
}

[[gnu::always_inline]] inline bool SceneRecorder::tryCube(double x, double y, double z, double size) {
    return isRepeatOf(cube_.get()) && tryPlace(last_, {x, y, z}, {size, size, size}, true);
}

[[gnu::always_inline]] inline bool SceneRecorder::tryMesh(const MeshState& mesh, const Vec3& at, const Vec3& scale) {
    return last_.mesh == &mesh && last_.geometry == mesh.geometry.get() && context_.batcher().canRepeatInstance() &&
           (models_.isSettled() || (scale.x == scale.y && scale.x == scale.z)) && tryPlace(last_, at, scale, true);
}

}  // namespace corsac::draw
