#pragma once

// A game's shader once it is compiled, as plain data.

#include "draw/records.hpp"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace corsac::draw {

struct Uniform {
    enum class Scalar : std::uint8_t { Float, Int, Uint, Bool, Texture };

    Scalar scalar = Scalar::Float;
    uint rows = 1, columns = 1, elements = 1;
    uint offset = 0;  // in the block, where elements and columns are 16 bytes apart
};

// What a `sampler2D` uniform really is. shaders/game.glsl has the same layout.
struct SamplerRecord {
    std::array<float, 4> uv;
    std::array<float, 4> region;
    uint info;  // a paint's, but the page of a texture outside the atlas is its slot, from 1
    uint bandRows;
};

using Spirv = std::vector<std::uint32_t>;

struct Program {
    std::string path;
    bool hasVertex = false, hasSurface = false;
    Spirv quadVertex, meshVertex, fragment;  // empty if it has only a `post` function
    Spirv post;                              // empty if it has none
    std::map<std::string, Uniform, std::less<>> uniforms;
    uint blockBytes = 0;

    mutable std::shared_ptr<void> pipelines, postPipelines;  // the renderer's, which go with the program
};

}  // namespace corsac::draw
