#pragma once

// A material's `attribute` declarations. They are inputs of the vertex stage, and plain variables in the other.

#include "glsl/unit.hpp"

namespace corsac::glsl {

// For an input that a game's text declares.
void readAttribute(const Unit& unit, const Module& module, Module::Id variable, draw::Program& program);

// Gives the module's words with a location for each attribute. In the fragment stage it refuses any that is read.
draw::Spirv bindAttributes(const Unit& unit, std::span<const std::uint32_t> words, const draw::Program& program);

}  // namespace corsac::glsl
