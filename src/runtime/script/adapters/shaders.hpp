#pragma once

#include <corsac/shader.hpp>

namespace corsac::script {

// Picks this overload from two whose parameters have the same names.
inline void setNumbers(Shader& shader, std::string_view name, std::span<const double> values) {
    shader.set(name, values);
}

}  // namespace corsac::script
