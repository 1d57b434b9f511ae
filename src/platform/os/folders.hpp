#pragma once

// Each is absolute, and may not exist yet. It is empty if the user has no such folder.

#include <string>

namespace corsac::os {

// Where this user's programs keep their data: $XDG_DATA_HOME or ~/.local/share, and %APPDATA%.
std::string userDataFolder();
// Likewise for files that can be made again: $XDG_CACHE_HOME or ~/.cache, and %LOCALAPPDATA%.
std::string userCacheFolder();
// $HOME, and %USERPROFILE%.
std::string homeFolder();

// The environment variables that name the folders for data and for temporary files, for an error's remedy.
extern const char* const dataFolderVariables;
extern const char* const temporaryFolderVariable;

}  // namespace corsac::os
