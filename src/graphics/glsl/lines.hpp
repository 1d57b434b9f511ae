#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace corsac::glsl {

// With no byte-order mark, and with lines that end in \n, which is all that glslang counts.
std::string plainText(std::string_view text);

// Takes the words and single marks up to the end of a line of plain text, less comments.
std::vector<std::string_view> takeLine(std::string_view& text);

bool hasPragmaOnce(std::string_view text);

}  // namespace corsac::glsl
