#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

class OverlapSplitter;

// The faces of a mesh that is not mirrored, by their winding in a picture with that matrix.
gfx::Cull cullOf(draw::Culling culling, const draw::Matrix& toClip);

// Culls the batch's instances as far as `end`, and draws those in sight by multi-draw indirect. The splitter is
// for a retained batch that readsTarget.
void drawInstances(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch, std::uint32_t end,
                   OverlapSplitter* splitter = nullptr);
// Draws just those of its instances, in that order.
void drawInstancesInOrder(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch,
                          std::span<const std::uint32_t> order);

// The batch of just its instances from `first` to `end`.
draw::Batch rangeOfBatch(const draw::Frame& frame, draw::Batch batch, std::uint32_t first, std::uint32_t end);

}  // namespace corsac::render
