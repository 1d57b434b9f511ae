#pragma once

#include "frame/frame.hpp"

namespace corsac::draw {

// How a skin and morph targets move the vertices of one part of a model. The fields are as in Part.
struct Deformation {
    Bounds bounds;
    uint firstJoint = 0, jointRows = 0, weightCount = 0;
    bool skinned = false;
};

// Writes them as Frame::joints holds them.
void writeJoints(std::span<const Mat4> joints, Matrix3x4* rows);

// These append to Frame::joints. shaders/morphs.glsl says how the weights lie there.
void addJoints(Frame& frame, std::span<const Mat4> joints);
void addWeights(Frame& frame, std::span<const float> weights);

}  // namespace corsac::draw
