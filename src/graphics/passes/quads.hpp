#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

// Draws those of the bound records, for a vertex stage that makes four corners of each. `own` is their texture if it is
// outside the atlas.
void drawQuads(Encoder& encoder, draw::Storage* own, std::uint32_t first, std::uint32_t end);

}  // namespace corsac::render
