#pragma once

#include "glsl/unit.hpp"

namespace corsac::glsl {

// Whether the game defines the function that the engine declares as `void name(inout type)`. It refuses one with other
// parameters, and a function that nothing calls and that looks like a misspelling.
bool definesHook(const Unit& unit, std::string_view name, std::string_view type);

}  // namespace corsac::glsl
