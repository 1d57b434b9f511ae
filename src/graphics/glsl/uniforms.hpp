#pragma once

#include "glsl/unit.hpp"

namespace corsac::glsl {

// Lists the members of the block that holds a game's plain uniforms, and gives the program its size.
void readUniforms(const Unit& unit, const Module& module, Module::Id block, draw::Program& program);

}  // namespace corsac::glsl
