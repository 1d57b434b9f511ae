#pragma once

// A game's samplers of arrays, cubes and volumes. They are real ones, where a sampler2D is a record in the block.

#include "glsl/unit.hpp"

namespace corsac::glsl {

// Whether the text may name one of them, or a shadow sampler.
bool mayNameSamplers(std::string_view text);

// Adds that variable to the program's uniforms, or gives false if it is no such sampler.
bool readSampler(const Unit& unit, const Module& module, Module::Id variable, draw::Program& program);

// Call it when all the uniforms are known. It checks their count, and takes their slots from the engine's stages.
void reserveSlots(const Unit& unit, draw::Program& program);

// Gives each its binding.
void bindSamplers(draw::Spirv& words, const draw::Program& program);

}  // namespace corsac::glsl
