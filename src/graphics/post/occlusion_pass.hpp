#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

// Works out the ambient occlusion of a scene that has viewOcclusion, before the scene is drawn, from a pass of its own
// for depth. Each texel holds the share of the ambient light that is left, and its depth. The image lasts until the
// next call. No pass may be open.
gfx::Texture drawOcclusion(Encoder& encoder, const Scene& scene);

}  // namespace corsac::render
