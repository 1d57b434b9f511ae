#include "base/fail.hpp"

#include "base/caller.hpp"

#include <corsac/error.hpp>

#include <cstdio>

namespace corsac {

namespace {

// One in a name that is quoted would end the text, and hide the remedy.
void spellZeroBytes(std::string& text) {
    for (std::size_t at = 0; (at = text.find('\0', at)) != std::string::npos;) text.replace(at, 1, "\\0");
}

// A message may quote the what() of an error that the same call caught, and with it the same line.
std::string locate(std::string& message, std::string& hint) {
    spellZeroBytes(message);
    spellZeroBytes(hint);
    std::string line = gameLine();
    if (!line.empty()) {
        line += ": ";
        if (const std::size_t quoted = message.find(line); quoted != std::string::npos)
            message.erase(quoted, line.size());
    }
    return line + message + (message.find(hint) != std::string::npos ? "" : "; " + hint);
}

}  // namespace

Error::Error(std::string message, std::string hint)
    : std::runtime_error(locate(message, hint)), message_(std::move(message)), hint_(std::move(hint)) {}

void throwFormatted(fmt::string_view format, fmt::format_args arguments) {
    throw Error(fmt::vformat(format, arguments));
}

void failAsLupa(const std::string& text, const std::string& hint) { throw Error("lupa: " + text, hint); }

void warn(const std::string& text) { std::fprintf(stderr, "corsac: %s\n", text.c_str()); }

}  // namespace corsac
