#include "base/fail.hpp"

#include <corsac/error.hpp>

#include <cstdio>

namespace corsac {

Error::Error(const std::string& message, std::string hint) : std::runtime_error(message), hint_(std::move(hint)) {}

void throwFormatted(fmt::string_view format, fmt::format_args arguments) {
    throw Error(fmt::vformat(format, arguments));
}

void failAsLupa(const std::string& text, const std::string& hint) { throw Error("lupa: " + text, hint); }

void warn(const std::string& text) { std::fprintf(stderr, "corsac: %s\n", text.c_str()); }

}  // namespace corsac
