#pragma once

#include "passes/target.hpp"

namespace corsac::render {

// Whether it changes what lies behind it, and does not cover that.
bool tints(const draw::Batch& batch);

// Which of a section's batches are given their colours. The others only leave their depth and mask.
enum class Shown : std::uint8_t { All, Tints, None };

// Draws a section's batches in order, with the sky among them if `skyIsDue`. The target's pass must be open, and the
// scene bound.
void drawBatches(Encoder& encoder, Passes& passes, Target& target, const Scene& scene, const draw::Section& section,
                 bool skyIsDue, Shown shown = Shown::All);

}  // namespace corsac::render
