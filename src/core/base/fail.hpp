#pragma once

#include <fmt/core.h>

#include <string>

namespace corsac {

[[noreturn]] void throwFormatted(fmt::string_view format, fmt::format_args arguments);

// Throws corsac::Error. Word it as "call: cause; remedy", with the bad value in it.
template <class... Args>
[[noreturn, gnu::cold]] void fail(fmt::format_string<Args...> format, Args&&... arguments) {
    throwFormatted(format, fmt::make_format_args(arguments...));
}

// Throws corsac::Error reading exactly "lupa: <text>", which lupa's games and tests compare against.
[[noreturn]] void failAsLupa(const std::string& text, const std::string& hint);

// Prints "corsac: <text>" to stderr, for trouble that the game survives.
void warn(const std::string& text);

}  // namespace corsac
