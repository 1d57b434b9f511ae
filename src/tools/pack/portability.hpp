#pragma once

// Whether a game's files suit the system that it is packed for.

#include "pack/binary.hpp"
#include "pack/contents.hpp"

#include <string>

namespace corsac::pack {

// The files that Windows could not hold, a line for each of the first few. Empty if there are none.
std::string namesUnfitForWindows(const Contents& contents);

// Leaves out each library for another platform that the game has for this one too, and throws for any other.
void chooseNativeLibraries(Contents& contents, Platform platform);

}  // namespace corsac::pack
