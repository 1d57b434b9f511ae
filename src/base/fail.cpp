#include "base/fail.hpp"

#include "base/caller.hpp"

#include <corsac/error.hpp>

#include <cstdio>

namespace corsac {

namespace {

std::string fullText(const std::string& message, const std::string& hint) {
    const std::string line = gameLine();
    return (line.empty() ? "" : line + ": ") + message + (hint.empty() ? "" : "; " + hint);
}

}  // namespace

Error::Error(std::string message, std::string hint)
    : std::runtime_error(fullText(message, hint)), message_(std::move(message)), hint_(std::move(hint)) {}

void throwFormatted(fmt::string_view format, fmt::format_args arguments) {
    throw Error(fmt::vformat(format, arguments));
}

void failAsLupa(const std::string& text, const std::string& hint) { throw Error("lupa: " + text, hint); }

void warn(const std::string& text) { std::fprintf(stderr, "corsac: %s\n", text.c_str()); }

}  // namespace corsac
