#pragma once

// Compiles GLSL that was written for OpenGL 3.3: with plain uniforms, which may have initial values, with no locations
// or bindings, and with names that later versions reserve.

#include "frame/program.hpp"

#include <corsac/error.hpp>

namespace corsac::glsl {

struct OpenGlStage;

// Each line of its message is one of glslang's, as in "ERROR: 0:12: 'x' : undeclared identifier".
struct OpenGlFault : Error {
    using Error::Error;
};

// `prelude` is GLSL for Vulkan, with no #version. Its inputs and outputs keep their locations. Lines count from the
// start of `code`, which follows it. It is a fragment stage if it has a `vertex` stage, and the varyings which that
// does not declare are then zero.
std::shared_ptr<const OpenGlStage> compileOpenGlStage(std::string_view prelude, std::string_view code,
                                                      const OpenGlStage* vertex = nullptr);

// Where what has no place is put.
struct OpenGlPlaces {
    std::uint32_t firstAttribute = 0, firstVarying = 0;
    std::uint32_t samplerSet = 0, uniformSet = 0;               // the block of uniforms has binding 0
    std::map<std::string, std::uint32_t, std::less<>> ownSets;  // for samplers that have binding 0 of another set
    std::uint64_t maxUniformBytes = 0;
};

struct OpenGlProgram {
    draw::Spirv vertex, fragment;
    // Those that the code uses, or gives an initial value. The offset of a sampler is its binding.
    std::map<std::string, draw::Uniform, std::less<>> uniforms;
    std::vector<std::byte> values;  // the block, which both stages lay out alike, with its initial values
    std::string warnings;
};

// Matches varyings and uniforms by name. Variables start at zero, where OpenGL leaves them undefined.
OpenGlProgram linkOpenGl(const OpenGlStage& vertex, const OpenGlStage& fragment, const OpenGlPlaces& places);

}  // namespace corsac::glsl
