#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace corsac::data {

// The bytes of the character that `text` starts with, or 0 if that is not valid UTF-8.
std::size_t utf8Length(std::string_view text);
bool isUtf8(std::string_view text);

void appendUtf8(std::string& text, char32_t letter);
// Appends what one or two units of UTF-16 stand for, and gives how many it used. Half a pair becomes U+FFFD.
int appendUtf16(std::string& text, char32_t unit, char32_t next);

// The UTF-8 of text that starts with UTF-16's byte-order mark, as some Windows programs save it. Nothing for other
// text.
std::optional<std::string> fromUtf16(std::string_view bytes);

}  // namespace corsac::data
