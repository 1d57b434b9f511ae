#pragma once

#include "physics3d/state.hpp"

namespace corsac::physics3d {

// One fixed step.
void takeStep(WorldState& world);

// Keeps a body that has just moved from `from` on its own side of everything. Only a fast one is swept.
void stopTunnelling(BodyState& body, const Transform& from, bool isFast);

// Begins the contacts with sensors that a body has made on its way from `began`, or that its own sensors have.
void senseCrossings(BodyState& body);

// Moves a character on by one step.
void stepWalker(BodyState& body, double dt);

}  // namespace corsac::physics3d
