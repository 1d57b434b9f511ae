#pragma once

#include "physics3d/state.hpp"

namespace corsac::physics3d {

// One fixed step.
void takeStep(WorldState& world);

// Stops a body that has just moved from `from` at the first thing that it would have passed through.
void stopTunnelling(BodyState& body, const Transform& from);

// Moves a character on by one step.
void stepWalker(BodyState& body, double dt);

}  // namespace corsac::physics3d
