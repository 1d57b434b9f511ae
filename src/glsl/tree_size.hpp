#pragma once

#include "glsl/unit.hpp"

namespace corsac::glsl {

// Refuses a tree that is too deep for glslang's passes, which recurse, or too large for a driver, which inlines every
// call and keeps a copy of each variable for each pixel.
void checkTreeSize(const Unit& unit);

}  // namespace corsac::glsl
