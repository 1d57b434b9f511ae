#pragma once

// Shaders that cover a picture.

#include "passes/target.hpp"

namespace corsac::render {

inline constexpr gfx::Format byteFormat = gfx::Format::Rgba8, floatFormat = gfx::Format::Rgba16f;

// Where such a shader draws.
struct Screen {
    Rect picture;  // in pixels
    Rect shown;    // the part of it that is on the target
    bool blends = false;
};

// One of the engine's, with what it reads. See shaders/screen.glsl.
struct ScreenShader {
    std::string_view name;
    std::uint32_t variant = 0;
    std::span<const std::byte> values;
    std::span<const gfx::Texture> images;  // empty handles for those that the variant does not read
};

// These draw into the open pass.
void drawScreen(Encoder& encoder, const Screen& screen, const ScreenShader& shader);
// With the `post` function of a game, for which a scene must be bound.
void drawScreen(Encoder& encoder, const Screen& screen, const draw::Shading& shading, const gfx::Texture& picture,
                std::uint32_t uses);

// An image of the pool that is drawn into and then sampled.
gfx::Texture scratchImage(Stores& stores, Size size, gfx::Format format, Role role);
// Fills such an image in a pass of its own.
gfx::Texture drawToImage(Encoder& encoder, Passes& passes, Size size, gfx::Format format, Role role,
                         const ScreenShader& shader);
// Likewise with a compute shader, for an image of bytes. No pass may be open.
gfx::Texture computeToImage(Encoder& encoder, Size size, Role role, const ScreenShader& shader);

}  // namespace corsac::render
