#pragma once

#include <corsac/gfx/program.hpp>

namespace corsac::glsl {

// Whole stages in GLSL for Vulkan, each with its own `#version` and `main`. The stages are those of ProgramOptions.
struct ProgramSource {
    std::string name = "unnamed";
    std::string_view vertex, fragment, compute;
};

// An error names the stage and the line.
gfx::Program compileProgram(const ProgramSource& source);

}  // namespace corsac::glsl
