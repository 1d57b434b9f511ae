#pragma once

// What drawing needs to know of LÖVE's textures and shaders, and what those may ask of it. All of it takes effect in
// order with the drawing calls, inside a frame or not.

#include "gfx/device.hpp"

namespace corsac::love {

// Where the recording last used a resource. Only the painter touches it.
struct Usage {
    std::uint64_t recording = 0, screenPass = 0;
};

// An Image, a Canvas or a page of glyphs. Its texels are what the game gave: nothing multiplies them by their alpha.
struct TextureBase {
    gfx::Texture image;
    gfx::Texture multisampled;  // of a canvas with MSAA, which `image` is resolved from if there is one
    gfx::Sampler sampler;
    float width = 1, height = 1;  // in LÖVE's units, which are pixels divided by `dpiScale`
    float dpiScale = 1;
    bool readable = true;
    bool autoMipmaps = false;  // they are made whenever a canvas has been drawn into

    // The painter's.
    struct Drawing {
        std::uint64_t batch = 0;  // the last that has it in a slot
        std::uint32_t slot = 0;
        bool isTarget = false, wasTarget = false;
        Usage usage;
        gfx::Bindings alone;
        gfx::Texture copy;  // what shaders read while it is a target
        std::uint64_t copiedFor = 0;
    } drawing;
};

// A game's shader. Its stages start with `shaderPrelude`, which says what they are given.
struct ShaderBase {
    struct Sampled {
        int binding = 0, element = 0;
        std::shared_ptr<TextureBase> texture;  // none reads as LÖVE's default, which is white
    };

    gfx::Program program;
    std::vector<std::byte> values;  // of the uniform block at binding 0 of set 3
    std::vector<Sampled> textures;  // one for each sampler of set 2
    bool movesVertices = true;      // the game wrote its vertex stage

    // The painter's.
    std::shared_ptr<struct ShaderDrawing> drawing;
};

// GLSL for the start of a game's stage: "builtins.glsl" for both, and then "vertex.glsl" or "pixel.glsl".
std::string_view shaderPrelude(std::string_view name);

// These throw until love.graphics has a screen.
gfx::Device& device();
bool isGammaCorrect();

// The texels are in rows with no gaps. `isFresh` says that nothing has drawn that region, as with a new glyph's, so
// that batching can go on.
void writeTexels(TextureBase& texture, const gfx::Region& region, std::span<const std::byte> texels,
                 bool isFresh = false);
void makeMipmaps(TextureBase& texture);
// Runs all that has been drawn so far, and waits for it.
void readTexels(TextureBase& texture, const gfx::Region& region, std::span<std::byte> texels);

// Call these after a change to a texture's sampler or image, to a shader's values, and to a shader's textures. What was
// drawn before keeps the old ones.
void samplerChanged(TextureBase& texture);
void valuesChanged(ShaderBase& shader) noexcept;
void texturesChanged(ShaderBase& shader) noexcept;

}  // namespace corsac::love
