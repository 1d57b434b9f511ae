#pragma once

#include "scene/scene.hpp"

#include <corsac/gfx.hpp>

namespace corsac::render {

// Records of a batch that can all be blended with one copy of the target, and the pixels that they may touch.
struct ApartRun {
    std::uint32_t first, end;
    std::vector<gfx::PixelRect> pixels;  // a few rectangles, which do not overlap
};

// Divides a batch that readsTarget before each translucent shape that may overlap an earlier one of its run. Runs that
// lie outside `scissor` are left out.
std::vector<ApartRun> splitAtOverlaps(const draw::Frame& frame, const Scene& scene, const draw::Batch& batch,
                                      const gfx::PixelRect& scissor);

}  // namespace corsac::render
