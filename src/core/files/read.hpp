#pragma once

#include <optional>
#include <string>

namespace corsac::files {

// The bytes of one of the game's files, or nothing if it cannot be read. `path` is UTF-8, and relative to the game's
// folder unless it is absolute. Every asset is read through here, and so from the archive if the game is packed. The
// files that it has written or mounted hide its own.
std::optional<std::string> read(const std::string& path);

// Whether there is such a file, even if it cannot be read.
bool exists(const std::string& path);

// Why `read` gave nothing, and what to do about it, for an error message.
std::string whyUnreadable(const std::string& path);

}  // namespace corsac::files
