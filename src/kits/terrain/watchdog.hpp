#pragma once

#include <corsac/terrain.hpp>

namespace corsac::terrain {

// Queries and edits call the generator on the game's own thread, where nothing can interrupt C++ or leave it behind.
// If such a call of the result does not return, a thread says where it is stuck, and in the end stops the process.
Generator withWatchdog(Generator generator);

}  // namespace corsac::terrain
