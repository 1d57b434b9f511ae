#include "app/errors/failure.hpp"

#include "files/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace corsac::errors {

namespace {

constexpr int contextLines = 4;
constexpr std::size_t longestMessage = 1500, longestLine = 200;

// With tabs and control characters made spaces, and cut between two characters if it is too long.
std::string printable(std::string_view text, std::size_t longest) {
    std::string shown;
    for (const char byte : text) {
        if (shown.size() >= longest && (byte & 0xC0) != 0x80) return shown + "…";
        if (byte == '\t')
            shown += "    ";
        else if (byte != '\r')
            shown += byte != '\n' && static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    }
    return shown;
}

struct Place {
    std::string file;
    int line = 0;
};

// The last "file:line" in `text` whose file exists. A message goes from the call to the cause, as in
// "main.lua:3: assets:shader: waves.glsl:12: ...".
Place placeIn(std::string_view text) {
    Place place;
    for (std::size_t start = 0, at = 0; (at = text.find(':', at)) != std::string_view::npos; ++at) {
        int line = 0;
        std::from_chars(text.data() + at + 1, text.data() + text.size(), line);
        if (const std::string file(text.substr(start, at - start)); line > 0 && files::exists(file))
            place = {file, line};
        if (text.substr(at).starts_with(": ")) start = at + 2;
    }
    return place;
}

}  // namespace

Failure::Failure(std::string text) : report(std::move(text)) {
    std::istringstream lines(report);
    for (std::string part; std::getline(lines, part);) {
        if (part.starts_with("  at ") || (part == "  ..." && !frames.empty()))
            frames.push_back(printable(part.substr(part == "  ..." ? 2 : 5), 2 * longestLine));
        else if (part.starts_with("hint: "))
            hint = printable(part.substr(6), longestMessage);
        else if (message.size() <= longestMessage)
            message += (message.empty() ? "" : "\n") + part;
    }
    message = printable(message, longestMessage);

    Place place = placeIn(std::string_view(message).substr(0, message.find('\n')));
    if (place.line == 0 && !frames.empty()) place = placeIn(frames.front());
    if (place.line == 0) return;
    const std::string bytes = files::read(place.file).value_or("");
    std::istringstream code(bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes);
    int number = 0;
    for (std::string part; number - contextLines < place.line && std::getline(code, part);)
        if (++number >= place.line - contextLines) source.push_back(printable(part, longestLine));
    if (source.empty()) return;
    file = place.file;
    // Lua puts a missing `end` on the line after the last.
    line = std::min(place.line, number);
    firstLine = number + 1 - static_cast<int>(source.size());
}

std::string Failure::text() const {
    return file.empty() ? report : fmt::format("{}\n{:>6} | {}", report, line, source[line - firstLine]);
}

}  // namespace corsac::errors
