#pragma once

#include "pack/details.hpp"

#include <string>
#include <string_view>

namespace corsac::pack {

// The program with the game's icon and version, and no console. It keeps its other resources, such as its manifest,
// and an icon or a version of its own if the game has no file for that.
// Throws std::out_of_range if it is damaged.
std::string brandWindowsProgram(std::string_view program, const std::string& fileName, const Details& details);

}  // namespace corsac::pack
