#pragma once

// The program that runs a packed game, with its libraries and licences. docs/packing.md has a runtime folder's layout.

#include "pack/binary.hpp"
#include "pack/contents.hpp"
#include "pack/libraries.hpp"

#include <optional>
#include <set>
#include <string>

namespace corsac::pack {

struct Runtime {
    std::string program;
    Platform platform;
    Libraries libraries;
    std::set<std::string> gameLibraries;  // the names of those that are among the game's own files
    std::string licenceFolder;
};

// The one that was built to run on any machine of that system. With no system, it is the running program.
Runtime runtimeFor(std::optional<os::System> system);

// That of a C++ game, which is its own program.
Runtime runtimeOfProgram(const std::string& program, std::optional<os::System> system);

// Adds those of the game's libraries that its other ones need, since the system's loader cannot see into the archive.
// Warns of any that is missing, and with `isPortable` throws for one that needs too new a Linux.
void addLibrariesOfModules(Runtime& runtime, const Contents& contents, bool isPortable);

}  // namespace corsac::pack
