#include "os/folders.hpp"

#include <cstdlib>
#include <filesystem>

namespace corsac::os {

namespace {

// The XDG Base Directory Specification has a relative path ignored.
std::string absoluteIn(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? value : "";
}

std::string baseFolder(const char* variable, const char* underHome) {
    if (std::string named = absoluteIn(variable); !named.empty()) return named;
    const std::filesystem::path home = homeFolder();
    return home.empty() ? home : home / underHome;
}

}  // namespace

std::string userDataFolder() { return baseFolder("XDG_DATA_HOME", ".local/share"); }

std::string userCacheFolder() { return baseFolder("XDG_CACHE_HOME", ".cache"); }

std::string homeFolder() { return absoluteIn("HOME"); }

const char* const dataFolderVariables = "HOME or XDG_DATA_HOME";
const char* const temporaryFolderVariable = "TMPDIR";

}  // namespace corsac::os
