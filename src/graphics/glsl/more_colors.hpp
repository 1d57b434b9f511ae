#pragma once

#include "glsl/unit.hpp"

namespace corsac::glsl {

// Notes which of the fields `color2` to `color8` a game's `surface` uses, and adds the macro that tells
// shaders/more_canvases.glsl. The program's other macros must be in place.
void readMoreColors(const Outline& outline, draw::Program& program);

}  // namespace corsac::glsl
