#pragma once

#include <corsac/gfx/program.hpp>

namespace corsac::glsl {

// An error names the stage and the line. Each stage is held to the limits of a game's shader.
gfx::Program compileProgram(const gfx::ProgramSource& source);

}  // namespace corsac::glsl
