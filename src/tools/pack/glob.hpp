#pragma once

#include <string_view>

namespace corsac::pack {

// Whether a shell's pattern, with "*", "?", "[a-z]" and "\", matches the whole path. Only "/" matches "/".
bool matchesGlob(std::string_view pattern, std::string_view path);

}  // namespace corsac::pack
