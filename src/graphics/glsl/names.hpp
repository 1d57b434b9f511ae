#pragma once

#include <string>
#include <string_view>

namespace corsac::glsl {

// Puts "corsac_" before every name that preprocessed GLSL declares at its top level, but for those that a game's shader
// uses. The game's text follows the engine's in one unit, and must be free to use any name, in later releases too.
std::string hideNames(std::string_view text);

// Whether it is one word, which does not start with a digit.
bool isName(std::string_view text);

}  // namespace corsac::glsl
