#pragma once

#include "render/target.hpp"

#include <corsac/post.hpp>

namespace corsac::render {

// Spreads the scene's bright light into a small picture, ready for sampling. Its sum is that of the light.
// No pass may be open.
gpu::Image& computeGlow(Encoder& encoder, gpu::Image& scene, const Bloom& bloom);

}  // namespace corsac::render
