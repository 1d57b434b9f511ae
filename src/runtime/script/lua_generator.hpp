#pragma once

#include <corsac/terrain.hpp>

namespace corsac::script {

// Runs a game's function, as corsac.terrain.generator packed it, in a Lua state for each thread that calls at once.
terrain::Generator luaGenerator(const std::string& packed);

}  // namespace corsac::script
