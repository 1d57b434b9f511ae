#pragma once

#include "frame/frame.hpp"

namespace corsac::draw {

// How a skin and morph targets move the vertices of one part of a model. The fields are as in Part.
struct Deformation {
    Bounds bounds;
    uint firstJoint = 0, jointRows = 0, weightCount = 0;
    bool skinned = false;
};

// These append to Frame::joints. The second adds the weights that are not 0, and gives their count.
void addJoints(Frame& frame, std::span<const Mat4> joints);
uint addWeights(Frame& frame, std::span<const float> weights);

}  // namespace corsac::draw
