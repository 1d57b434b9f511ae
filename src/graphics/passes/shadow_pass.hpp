#pragma once

#include "passes/encoder.hpp"

namespace corsac::render {

// Each of these draws the casters of the scene's view into maps, which last until its next call. No pass may be open.
gfx::Texture drawSunShadows(Encoder& encoder, const Scene& scene);
// It plans Stores::lampAtlas. It gives nothing if no lamp's shadows are in sight.
gfx::Texture drawLampShadows(Encoder& encoder, const Scene& scene);

// The batches of the scene's view that can cast shadows.
std::vector<const draw::Batch*> castersOf(const draw::Frame& frame, const Scene& scene);

}  // namespace corsac::render
