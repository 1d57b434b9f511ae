#pragma once

// What a scene shows so far, for a material that mirrors it.

#include "passes/target.hpp"

namespace corsac::render {

// Interrupts the open pass, and gives the scene's part of the target at half its size: colours, and in alpha the
// distance along the view axis. It also sets `pass.toSceneCopy` of shaders/records.glsl.
gfx::Texture copyScene(Encoder& encoder, Passes& passes, Target& target, const Scene& scene);

}  // namespace corsac::render
