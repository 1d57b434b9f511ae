#pragma once

#include <corsac/gfx/program.hpp>

namespace corsac::gfx {

enum class ShaderStage : std::uint8_t { Vertex, Fragment, Compute };

// What one stage's SPIR-V declares, with its own inputs and outputs, and its slots in no order. Throws if it is not
// such a stage, or needs something that this layer does not offer. `name` is the program's.
Reflection reflect(const std::string& name, ShaderStage stage, std::span<const std::uint32_t> words);

}  // namespace corsac::gfx
