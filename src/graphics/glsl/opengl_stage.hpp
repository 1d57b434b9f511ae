#pragma once

#include "glsl/opengl.hpp"
#include "glsl/outline.hpp"

#include <optional>

namespace corsac::glsl {

// A uniform's initial value is given to a global that has this before its name.
inline constexpr std::string_view initialPrefix = "corsac_initial_";

struct OpenGlStage {
    std::optional<Outline> outline;
    draw::Spirv words;
    std::string warnings;

    // Whether the prelude declares that global.
    bool isInPrelude(std::string_view name) const;
};

// Takes off what was added to the names that later versions of GLSL reserve.
std::string withGivenNames(std::string_view text);

[[noreturn]] void failInOpenGl(const Place& place, const std::string& text);

}  // namespace corsac::glsl
