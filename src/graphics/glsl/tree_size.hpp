#pragma once

#include "glsl/unit.hpp"

#include <functional>

namespace corsac::glsl {

// Throws an error at that place.
using FailAt = std::function<void(const glslang::TSourceLoc& place, const std::string& text)>;

// Refuses a tree that is too deep for glslang's passes, which recurse, or too large for a driver, which inlines every
// call and keeps a copy of each variable for each pixel.
void checkTreeSize(TIntermNode& tree, const FailAt& failAt);

}  // namespace corsac::glsl
