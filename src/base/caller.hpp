#pragma once

#include <string>

namespace corsac {

// The innermost line of the game's own C++ on this thread's stack, as "game.cpp:12". Empty if no frame outside
// Corsac and the system has line information.
std::string gameLine();

// Makes gameLine give nothing, at no cost, for a host whose games are not C++.
void disableGameLines();

}  // namespace corsac
