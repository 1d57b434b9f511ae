#pragma once

#include "frame/program.hpp"

#include <span>

namespace corsac::glsl {

// Makes the block of a game's uniforms, which has `blockBytes`, an array of `count` such blocks. The stage then reads
// the element that its global `valueSet` names, so each quad or instance of a draw call can have values of its own.
//
// It is a uniform block and not a storage buffer, since lavapipe reads no storage buffer for the pixels beside a
// triangle, which derivatives rest on.
draw::Spirv withValueSets(std::span<const std::uint32_t> stage, std::uint32_t blockBytes, std::uint32_t count);

}  // namespace corsac::glsl
