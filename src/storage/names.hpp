#pragma once

// The names of saves and of their folders.

#include <string>
#include <string_view>

namespace corsac::storage {

// The nearest valid name.
std::string tamed(std::string_view text);
void checkName(std::string_view call, const std::string& name);

}  // namespace corsac::storage
