#pragma once

#include "passes/target.hpp"

namespace corsac::render {

// Ends the pass on a target with a G-buffer, and lights the pixels that wait there. The scene must be bound.
void lightGBuffer(Encoder& encoder, Passes& passes, const Target& target, const Scene& scene);

}  // namespace corsac::render
