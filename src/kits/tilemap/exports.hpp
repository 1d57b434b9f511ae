#pragma once

// Turns Tiled's exports for Lua and JavaScript into JSON, with every line where it was. Nothing in them is run, and
// what makes no sense is left for the JSON parser to refuse.

#include <string>
#include <string_view>

namespace corsac::tilemap {

std::string jsonOfLua(std::string_view lua);
void unwrapJavaScript(std::string& text);

}  // namespace corsac::tilemap
