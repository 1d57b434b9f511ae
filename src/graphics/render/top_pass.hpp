#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

// Draws a frame of plain 2D, whose quads are not in the store, over the finished picture in `window`.
void drawOnTop(Stores& stores, gfx::Commands& commands, const gfx::Texture& window, const draw::Frame& frame,
               std::span<const draw::Quad> quads);

}  // namespace corsac::render
