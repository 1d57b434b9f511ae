#pragma once

#include "model/pose_state.hpp"

namespace corsac::model {

// Call as a pose is about to be drawn into the frame with that stamp. The frame's first call solves, on the workers,
// the poses that the last frame drew and that have changed since. That leaves out any which the game went on changing
// after the first call last time, since solving those would be wasted. What is drawn is the same either way.
void solveCrowd(const std::shared_ptr<PoseState>& pose, std::uint64_t frame);

}  // namespace corsac::model
