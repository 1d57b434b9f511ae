#pragma once

#include <exception>
#include <string>
#include <typeinfo>

namespace corsac {

// The innermost line of the game's own C++ on this thread's stack, as "game.cpp:12". Empty if no frame outside
// Corsac and the system has line information.
std::string gameLine();

// Remembers the stack at which this thread throws `exception`.
void noteThrow(const void* exception, const std::type_info& type) noexcept;

// A line "\n  at /path/game.cpp:12 in Game::update" for each of the game's frames where `error` was thrown. Empty
// unless it is the last that was noted, which those thrown inside a shared library never are.
std::string gameFrames(const std::exception& error);

// Makes gameLine give nothing, at no cost, for a host whose games are not C++.
void disableGameLines();

}  // namespace corsac
