#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

// Draws the casters of the scene's view into a shadow map, which lasts until the next call. No pass may be open.
gfx::Texture drawShadows(Encoder& encoder, Scene scene);

}  // namespace corsac::render
