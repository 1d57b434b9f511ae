#pragma once

#include "base/embedded.hpp"
#include "frame/program.hpp"

namespace corsac::glsl {

// Compiles a game's shader or material into the engine's stages. Its path names it in errors, and is where its includes
// start from.
draw::Program compile(draw::Source source);

// The program as part of a stage, which is compiled when it is first asked for. The stage is a file of shaders/ or of
// `sources`, and its name must outlast the program.
const draw::Spirv& stageOf(const draw::Program& program, std::string_view stage,
                           std::span<const EmbeddedFile> sources = {});

}  // namespace corsac::glsl
