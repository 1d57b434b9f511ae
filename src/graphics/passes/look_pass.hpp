#pragma once

// What a view draws behind its batches, and after them.

#include "passes/target.hpp"

namespace corsac::render {

bool showsSky(const draw::View& view);
// Into the open pass, for which the scene is bound, wherever no depth is written. It leaves the state of a plain batch.
void drawSky(Encoder& encoder, const Target& target, const Scene& scene);

// Whether the effects of its view follow that section: it is the last in which the view has anything but its overlay.
bool endsWithEffects(const draw::Frame& frame, std::uint32_t section);
// Into the open pass, which it may end.
void drawEffects(Encoder& encoder, Passes& passes, Target& target, const Scene& scene);

}  // namespace corsac::render
