#pragma once

// How a terrain is drawn: the stages in shaders/, and what they are given.

#include "frame/material.hpp"
#include "terrain/ranges.hpp"

namespace corsac::terrain {

// TerrainBlock of shaders/terrain.glsl.
struct Uniforms {
    alignas(16) std::array<float, 3> waterColor;
    float time;
    std::array<float, 3> shallowColor;
    alignas(16) std::array<float, 2> wind;
    std::array<std::int32_t, 2> tiles;
};

// Seams are drawn with the solid ranges. `textureUses` are the flags of the terrain's texture.
std::shared_ptr<const draw::Material> materialOf(Range::Kind kind, const Uniforms& uniforms, draw::uint textureUses,
                                                 bool reflects);

// Oblong strokes that lie over each other. Red and green are the way to the middle of the one on top, and blue is a
// number of its own.
draw::MaterialTexture makeStrokeMap();

}  // namespace corsac::terrain
