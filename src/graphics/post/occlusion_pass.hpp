#pragma once

#include "passes/depth_first.hpp"

namespace corsac::render {

// Works out the ambient occlusion of a scene that has viewOcclusion, before the scene is drawn. It has a pass of its
// own for depth, unless it is given the picture's. Each texel holds the share of the ambient light that is left, and
// its depth. The image lasts until the next call. No pass may be open.
gfx::Texture drawOcclusion(Encoder& encoder, const Scene& scene, const gfx::Texture& depth = {});

// Whether nothing else in the scene's view occludes, so that the depth of these will do.
bool holdsAllOccluders(const draw::Frame& frame, const Scene& scene, std::span<const BatchStart> solids);

}  // namespace corsac::render
