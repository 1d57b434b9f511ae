#include "glsl/lines.hpp"

#include <algorithm>

namespace corsac::glsl {

std::string plainText(std::string_view text) {
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i)
        if (!text.substr(i).starts_with("\r\n")) plain += text[i] == '\r' ? '\n' : text[i];
    return plain;
}

std::vector<std::string_view> takeLine(std::string_view& text) {
    constexpr std::string_view wordParts = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const auto skip = [&](std::size_t count) { text.remove_prefix(std::min(count, text.size())); };
    std::vector<std::string_view> tokens;
    while (!text.empty() && text[0] != '\n') {
        if (text.starts_with("//")) {
            skip(text.find('\n'));
        } else if (text.starts_with("/*")) {
            skip(std::min(text.find("*/", 2), text.size()) + 2);
        } else if (text.starts_with("\\\n")) {
            skip(2);
        } else {
            const std::string_view token = text.substr(0, std::max<std::size_t>(text.find_first_not_of(wordParts), 1));
            if (token[0] > ' ') tokens.push_back(token);
            skip(token.size());
        }
    }
    skip(1);
    return tokens;
}

bool hasPragmaOnce(std::string_view text) {
    const std::vector<std::string_view> pragma{"#", "pragma", "once"};
    while (!text.empty())
        if (takeLine(text) == pragma) return true;
    return false;
}

}  // namespace corsac::glsl
