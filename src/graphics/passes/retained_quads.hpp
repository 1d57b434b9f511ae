#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

class OverlapSplitter;

// Culls the quads of a retained batch's stage, and draws those in sight from where they lie on the GPU. One that
// readsTarget needs a splitter in order to show.
void drawRetainedQuads(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch,
                       OverlapSplitter* splitter = nullptr);

}  // namespace corsac::render
