#pragma once

#include "pack/libraries.hpp"

#include <map>
#include <string>
#include <vector>

namespace corsac::pack {

// The files of a packed game's licences folder, by name: those of `libraries` and of all that is built into the engine.
std::map<std::string, std::string> licencesFor(const std::vector<Library>& libraries);

}  // namespace corsac::pack
