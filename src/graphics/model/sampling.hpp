#pragma once

#include "model/rig.hpp"

namespace corsac::model {

// Overwrites what the clip moves, and leaves the rest. A channel holds its first and last key outside their times.
void sample(const ModelData::Clip& clip, float time, std::span<Transform> transforms);

// Moves `transforms` the share `weight` of the way to `targets`.
void blend(std::span<Transform> transforms, std::span<const Transform> targets, float weight);

}  // namespace corsac::model
