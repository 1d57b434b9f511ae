#pragma once

#include "draw2d/texture_store.hpp"
#include "programs/programs.hpp"
#include "scene/scene.hpp"

namespace corsac::render {

// The scene's terms measure along the view axis from its origin. These measure from the eye, or for a game's own
// orthographic matrix, which has none, from the near plane.
Float4 termsFromEye(const Scene& scene);

// Works out what shaders read from a depth canvas, in the scene's viewport, from its depth buffer. No pass may be open.
// With `onlyEmpty`, pixels that hold a surface keep the distance that they have.
void writeDistances(gfx::Commands& commands, Programs& programs, const Scene& scene, const TextureStorage& canvas,
                    bool onlyEmpty);

}  // namespace corsac::render
