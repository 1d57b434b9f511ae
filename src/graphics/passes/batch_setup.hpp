#pragma once

#include "passes/target.hpp"

namespace corsac::render {

// Gives `pass` the batch's colour mask and culling. For a blend that reads the target, it interrupts the open pass to
// copy what lies inside the scissor.
void setUpBatch(Encoder& encoder, Passes& passes, Target& target, const draw::BatchState& state, BatchPass& pass);

}  // namespace corsac::render
