#pragma once

// The names that a file can have on every system.

#include <optional>
#include <string>
#include <string_view>

namespace corsac::files {

bool isForbiddenOnWindows(unsigned char byte);

// Completes "the name ...", or is empty if Windows takes this name of a file or folder as it is.
std::string whyUnfitForWindows(std::string_view name);

// A relative path with no ".", ".." or needless "/", which is empty for the top. Nothing, with `why` set to a cause and
// a remedy, if it could lead out of a folder on any system.
std::optional<std::string> confinedName(std::string_view path, std::string& why);

// Of such names.
std::string joined(std::string_view folder, std::string_view name);
// The rest of `name` after `folder`, or nothing if it is neither that nor inside it.
std::optional<std::string_view> within(std::string_view folder, std::string_view name);

}  // namespace corsac::files
