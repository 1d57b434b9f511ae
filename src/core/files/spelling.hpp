#pragma once

#include <optional>
#include <string>

namespace corsac::files {

// For a path that names nothing: the path of a file of the game's that Windows would have taken it for, since the two
// differ only in letter case or in "\" for "/".
std::optional<std::string> realSpelling(const std::string& path);

// The end of an error message, from "; did you mean", or nothing if `path` has no other spelling.
std::string spellingHint(const std::string& path);

}  // namespace corsac::files
