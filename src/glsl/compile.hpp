#pragma once

#include "draw/program.hpp"

namespace corsac::glsl {

// Compiles a game's shader into the engine's stages. `path` names it in errors, and is where its includes start from.
draw::Program compile(const std::string& path, std::string_view text);

}  // namespace corsac::glsl
