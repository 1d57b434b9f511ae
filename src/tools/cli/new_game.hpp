#pragma once

// Each gives the exit status of the process.

#include <string>

namespace corsac::cli {

// Writes the template game and its editor settings into `folder`, which is missing or holds only hidden files.
int newGame(const std::string& folder);

// Renews the copy of the Lua API that an editor reads in the game's `folder`.
int writeTypes(const std::string& folder);

}  // namespace corsac::cli
