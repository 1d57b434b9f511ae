#pragma once

#include "glsl/unit.hpp"

namespace corsac::glsl {

// Notes which of the fields `color2` to `color8` a game's text names, and adds the macro that tells
// shaders/more_canvases.glsl.
void readMoreColors(const Unit& unit, draw::Program& program);

}  // namespace corsac::glsl
