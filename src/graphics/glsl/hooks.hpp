#pragma once

#include "glsl/unit.hpp"

namespace corsac::glsl {

// Refuses a function that nothing calls and that looks like a misspelling of `void name(inout type)`, which the game
// has not defined.
void refuseNearMisses(const Unit& unit, std::string_view name, std::string_view type);

}  // namespace corsac::glsl
