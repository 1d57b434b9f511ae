#pragma once

// A packed game's executable is a copy of its runtime's program, with a stamp that says so.

#include "pack/contents.hpp"
#include "pack/runtime.hpp"

#include <optional>
#include <string>

namespace corsac::pack {

// The game's name, made fit for a file of that system.
std::string programNameOf(const Game& game, os::System system);

std::string programOf(const Contents& contents, const Runtime& runtime);

// The archive beside a file, if the file is a program and there is one.
std::optional<std::string> archiveOfProgram(const std::string& path);

// The archive that the running program is to run, whether or not it is there. Nothing for the corsac command.
std::optional<std::string> ownArchive();

}  // namespace corsac::pack
