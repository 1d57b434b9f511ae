#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

// Draws a batch that isMixed, as far as `end`. That is one draw call, unless its values overflow a uniform block.
void drawMixedQuads(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch, std::uint32_t end);

}  // namespace corsac::render
