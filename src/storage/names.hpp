#pragma once

// The names of saves and of their folders.

#include <string>
#include <string_view>

namespace corsac::storage {

// The nearest valid name.
std::string tamed(std::string_view text);
void checkName(std::string_view call, const std::string& name);

// The path of the file or folder of that name. A new one has a mark in front, as in ".0a1b2c3d-aux.json", if Windows
// has a device of that name, or if this system would take it for another that differs only in letter case.
std::string pathIn(const std::string& folder, const std::string& name);

// The name that `pathIn` was given.
std::string unmarked(const std::string& fileName);

}  // namespace corsac::storage
