#pragma once

#include "glsl/module.hpp"
#include "glsl/outline.hpp"

#include <functional>

namespace corsac::glsl {

// Throws an error at that place.
using FailAt = std::function<void(const Place& place, const std::string& text)>;

// Refuses code that is too deep for glslang's passes, which recurse. Call it before parsing, which runs the first.
void checkDepth(Outline::Tokens tokens, const FailAt& failAt);

// Refuses code that is too large for glslang, or for a driver, which inlines every call. Call it before linking.
void checkCodeSize(const Outline& outline, const FailAt& failAt);

// Refuses a variable that is too large for a driver, which keeps a copy of it for each pixel.
void checkVariableSizes(const Module& module, const Outline& outline, const FailAt& failAt);

}  // namespace corsac::glsl
