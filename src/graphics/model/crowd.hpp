#pragma once

#include "frame/frame.hpp"
#include "model/pose_state.hpp"

namespace corsac::model {

// Call as a pose is about to be drawn into the frame. The frame's first call solves, on the workers,
// the poses that the last frame drew and that have changed since. That leaves out any which the game went on changing
// after the first call last time, since solving those would be wasted. What is drawn is the same either way.
// The workers also put their joints into the frame. If that holds this pose's, the result says where.
std::optional<std::uint32_t> solveCrowd(const std::shared_ptr<PoseState>& pose, draw::Frame& frame);

}  // namespace corsac::model
