#pragma once

#include "passes/target.hpp"

namespace corsac::render {

// Draws the view's distortions into an image of steps in uv; empty if none is in sight. `target` is
// what its solids were drawn into, and no pass may be open.
gfx::Texture drawDistortions(Encoder& encoder, Passes& passes, const Target& target, Scene scene);

}  // namespace corsac::render
