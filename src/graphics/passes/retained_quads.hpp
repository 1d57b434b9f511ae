#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

// Culls the quads of a retained batch's stage, and draws those in sight from where they lie on the GPU.
void drawRetainedQuads(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch);

}  // namespace corsac::render
