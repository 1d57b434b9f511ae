#pragma once

#include "frame/frame.hpp"

#include <corsac/gfx.hpp>

namespace corsac::render {

// For a shader that writes colours multiplied by their alpha. On a picture that is `overlaid`, the blends that tint
// change only what the picture covers, as the rest is tinted beneath it.
gfx::BlendState blendStateOf(draw::Blending blending, bool overlaid = false);

// From the bits that draw::allChannels describes.
inline gfx::ColorMask colorMaskOf(std::uint8_t bits) {
    return {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0};
}

}  // namespace corsac::render
