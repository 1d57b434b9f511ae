#pragma once

#include "frame/frame.hpp"

#include <corsac/gfx.hpp>

namespace corsac::render {

// For a shader that writes colours multiplied by their alpha.
gfx::BlendState blendStateOf(draw::Blending blending);

// From the bits that draw::allChannels describes.
inline gfx::ColorMask colorMaskOf(std::uint8_t bits) {
    return {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0};
}

}  // namespace corsac::render
