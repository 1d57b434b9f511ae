#pragma once

// Keeps what a packed game has written from hiding the files of a later release. The folder that it writes to records
// the size and checksum of every file in the release that last ran.

#include "files/archive.hpp"

#include <string>

namespace corsac::files {

// Call it before the game writes to the folder `written`.
void recordRelease(const Archive& archive, const std::string& written);

// If the archive is another release than the recorded one, renames each written file whose packed namesake is new or
// has changed, and warns of it. Nothing is deleted or replaced.
void adoptRelease(const Archive& archive, const std::string& written);

// Renames a file to NAME.before-update, and gives that path. Throws std::system_error.
std::string setAside(const std::string& file);

}  // namespace corsac::files
