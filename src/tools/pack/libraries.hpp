#pragma once

// Which shared libraries a packed game carries, and which it leaves to the player's system.

#include "pack/binary.hpp"

#include <map>
#include <string>

namespace corsac::pack {

// From the name that programs ask for, such as "libfmt.so.9", to the file.
using Libraries = std::map<std::string, std::string>;

// Those directly in the folder, if there is one.
Libraries librariesIn(const std::string& folder);

// Those that this Linux system would load for the program.
Libraries librariesLoadedBy(const std::string& program);

// Adds what `binary` needs, however indirectly, and a player's system may lack. Gives the names that are neither in
// `carried` nor in `available`.
std::vector<std::string> addNeeded(const Binary& binary, const Libraries& available, Libraries& carried);

}  // namespace corsac::pack
