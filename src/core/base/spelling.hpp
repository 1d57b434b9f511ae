#pragma once

#include <string_view>

namespace corsac {

// How unlike a known name a typed one is, whatever their letter case. Lower is nearer, and 1 or more is another word.
double remoteness(std::string_view typed, std::string_view known);

}  // namespace corsac
