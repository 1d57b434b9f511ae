#pragma once

#include "frame/transforms.hpp"
#include "scene/scene.hpp"

#include <corsac/gfx.hpp>

#include <functional>

namespace corsac::render {

// Holds the pixels that a record may touch: a convex polygon, widened by a margin.
struct Footprint {
    std::array<Vec2, 4> corners;  // in order; a triangle has its last one twice
    double margin = 0;
    Vec2 low, high;         // of the box around it
    bool isOpaque = false;  // so that the GPU's own minimum or maximum blends it, whatever the copy holds
};

// Divides a batch that readsTarget into runs of shapes that can all be blended with one copy of the target. A run ends
// before each translucent shape that may overlap an earlier one. Shapes outside the scissor are left out.
class OverlapSplitter {
public:
    // Binds a copy of those parts of the target. They are few, and do not overlap.
    using Copy = std::function<void(std::span<const gfx::PixelRect>)>;

    // What gathers records into draw calls. It calls `endRun` before it draws any.
    struct Drawer {
        std::function<void(std::uint32_t first, std::uint32_t end)> add;
        std::function<void()> flush;
    };

    OverlapSplitter(const draw::Frame& frame, const Scene& scene, const draw::Batch& batch,
                    const gfx::PixelRect& scissor, Copy copy)
        : frame_(frame), scene_(scene), batch_(batch), scissor_(scissor), copy_(std::move(copy)) {}

    // Each passes its records on to the drawer, and flushes that where a run must end.
    void addQuads(std::span<const draw::Quad> quads, std::uint32_t first, std::uint32_t end,
                  const draw::Affine2& toWorld, const Drawer& drawer);
    void addInstance(std::uint32_t index, const draw::Affine3& model, const draw::Placed::Appearance& appearance,
                     const Drawer& drawer);

    // Copies what lies behind the shapes that were added since the last call.
    void endRun();

private:
    void add(const Footprint& next, std::uint32_t first, std::uint32_t end, const Drawer& drawer);

    const draw::Frame& frame_;
    const Scene& scene_;
    const draw::Batch& batch_;
    gfx::PixelRect scissor_;
    Copy copy_;

    std::vector<Footprint> run_;
    std::vector<gfx::PixelRect> pixels_;  // that the run may touch
};

}  // namespace corsac::render
