#pragma once

// A game's shader once it is compiled, as plain data.

#include "frame/records.hpp"

#include <corsac/gfx/program.hpp>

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
    TextureKind textureKind = TextureKind::Image;
};

// A sampler of another kind than `Image` has no place in the block. Its offset is this plus the index of its slot.
inline constexpr uint firstSlotOffset = 1 << 20;

// What a `sampler2D` uniform really is. shaders/game.glsl has the same layout.
struct SamplerRecord {
    std::array<float, 4> uv;
    std::array<float, 4> region;
    uint info;
    std::uint16_t bandRows;
    std::uint16_t slot;  // from 1, for a texture outside the atlas
};

using Spirv = std::vector<std::uint32_t>;

// What a program is compiled from.
struct Source {
    std::string path, text;
    bool isMaterial = false;
    std::vector<std::string> features;  // of a material, by their bits
    bool isString = false;
    // Each file as it was first read, so that a stage which is compiled later matches the rest.
    mutable std::map<std::string, std::string> includes;

    const char* call() const {
        return isMaterial ? "assets:material" : isString ? "assets:shaderFromString" : "assets:shader";
    }
};

struct Program : Source {
    bool hasVertex = false, hasSurface = false, hasPost = false;
    std::string macros;                                // that fit the engine's stages to it
    mutable std::map<std::string_view, Spirv> stages;  // those that it has been compiled into so far, by their files
    std::vector<gfx::Variable> attributes;             // of a material
    std::map<std::string, Uniform, std::less<>> uniforms;
    uint blockBytes = 0;
    uint moreColors = 0;  // bit N is set if it writes a view's canvas N, from 1, through a field such as `color2`

    mutable std::shared_ptr<void> pipelines;  // the renderer's, which go with the program

    bool drawsShapes() const { return hasVertex || hasSurface || isMaterial; }
};

}  // namespace corsac::draw
