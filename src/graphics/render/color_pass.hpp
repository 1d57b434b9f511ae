#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

// Draws every section of the frame in order, each to the window's image or to its canvas, with the shadow passes and
// texture uploads that must come between them. With no `window`, as when it is minimised, only canvases are drawn.
void drawSections(Encoder& encoder, const gfx::Texture& window, int windowSamples);

}  // namespace corsac::render
