#pragma once

#include "glsl/unit.hpp"

namespace corsac::glsl {

// The directive that tells shaders/more_canvases.glsl which of the fields `color2` to `color8` a game's text names.
std::string moreColorsMacro(const Unit& unit);

}  // namespace corsac::glsl
