#pragma once

#include <corsac/draw.hpp>

namespace corsac::api {

// Moves on the background loads of every Assets of this Draw. Call it when a frame has ended.
void advanceLoads(const Draw::Impl& draw);

}  // namespace corsac::api
