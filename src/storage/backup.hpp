#pragma once

// A run with --headless writes the real saves, as a server or a tool must. But it may as well be a check of a game that
// nobody is playing, and that saves its own game over.

#include <filesystem>

namespace corsac::storage {

// Call it before a save in the folder is written or removed. The first time that --headless changes saves which a
// player has made since the last such run, this copies them all aside.
void backUpPlayedSaves(const std::filesystem::path& folder);

}  // namespace corsac::storage
