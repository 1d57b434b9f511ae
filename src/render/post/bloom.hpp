#pragma once

#include "render/target.hpp"

#include <corsac/post.hpp>

namespace corsac::render {

// Spreads the scene's bright light into a small picture. Its sum is that of the light.
// No pass may be open.
gfx::Texture computeGlow(Encoder& encoder, const gfx::Texture& scene, const Bloom& bloom);

}  // namespace corsac::render
