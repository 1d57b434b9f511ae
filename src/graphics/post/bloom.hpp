#pragma once

#include "gfx/commands.hpp"
#include "gfx/stream.hpp"
#include "gfx/texture_pool.hpp"

#include <corsac/post.hpp>

namespace corsac::render {

// What bloom records into and draws on.
struct BloomTools {
    gfx::Commands& commands;
    gfx::Stream& stream;
    gfx::TexturePool& images;
    int blurRole, glowRole;      // in `images`
    gfx::Program halve, gather;  // shaders/bloom_halve.comp and bloom_gather.comp
    int& calls;                  // counts its dispatches
};

// Spreads the scene's bright light into a small picture. Its sum is that of the light. No pass may be open.
gfx::Texture computeGlow(const BloomTools& tools, const gfx::Texture& scene, const Bloom& bloom, bool isLinear);

}  // namespace corsac::render
