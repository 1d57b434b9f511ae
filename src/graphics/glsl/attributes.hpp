#pragma once

// A material's `attribute` declarations. They are inputs of the vertex stage, and plain variables in the other.

#include "glsl/unit.hpp"

namespace corsac::glsl {

// For an input that a game's text declares.
void readAttribute(const Unit& unit, const glslang::TIntermSymbol& symbol, draw::Program& program);

// Gives each its location. In the fragment stage it refuses any that is read, so uncalled functions must be gone.
void bindAttributes(const Unit& unit, const draw::Program& program);

}  // namespace corsac::glsl
