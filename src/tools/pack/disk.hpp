#pragma once

#include <map>
#include <string>

namespace corsac::pack {

// From a name in the output to the file's bytes.
using Files = std::map<std::string, std::string>;

// Throws if the file cannot be read.
std::string bytesOf(const std::string& path);

}  // namespace corsac::pack
