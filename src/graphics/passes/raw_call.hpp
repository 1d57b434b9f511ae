#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

// Draws a game's call into the open pass, inside `picture`, under the scissor and the mask that the encoder has.
void drawRawCall(Encoder& encoder, gfx::DrawCall call, const Rect& picture, draw::Masking masking);

}  // namespace corsac::render
