#pragma once

#include "render/encoder.hpp"

namespace corsac::render {

// Culls the batch's instances as far as `end`, and draws those in sight by multi-draw indirect.
void drawInstances(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch, std::uint32_t end);

}  // namespace corsac::render
