#pragma once

// Draws the depth of a section's solids before their colours, so that each pixel of them is shaded only once.

#include "passes/encoder.hpp"

namespace corsac::render {

// The instances of a batch as far as `end`.
struct BatchStart {
    const draw::Batch* batch;
    std::uint32_t end;
};

// Those before the first shape that blends or could tell the difference. There are none unless the scene's pixels cost
// enough to repay a second pass over the triangles.
std::vector<BatchStart> solidsForDepthFirst(const draw::Frame& frame, const Scene& scene, const draw::Section& section);
// Into the open pass. It binds the scene without its lights.
void drawDepthFirst(Encoder& encoder, const Scene& scene, std::span<const BatchStart> solids);

// For the depth of what is opaque in the scene's picture.
BatchPass cameraDepthPassOf(const Scene& scene);

}  // namespace corsac::render
