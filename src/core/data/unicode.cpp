#include "data/unicode.hpp"

#include <array>

namespace corsac::data {

std::size_t utf8Length(std::string_view text) {
    if (text.empty()) return 0;
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x80) return 1;
    const std::size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    if (first < 0xc0 || first > 0xf4 || length > text.size()) return 0;
    char32_t letter = first & (0x7f >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        letter = letter << 6 | (text[i] & 0x3f);
    }
    constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    return letter < least[length] || letter > 0x10ffff || letter >> 11 == 0xd800 >> 11 ? 0 : length;
}

bool isUtf8(std::string_view text) {
    while (const std::size_t length = utf8Length(text)) text.remove_prefix(length);
    return text.empty();
}

void appendUtf8(std::string& text, char32_t letter) {
    int more = letter < 0x80 ? 0 : letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;
    text += static_cast<char>(more == 0 ? letter : 0xff80 >> more | letter >> 6 * more);
    while (more-- > 0) text += static_cast<char>(0x80 | (letter >> 6 * more & 0x3f));
}

int appendUtf16(std::string& text, char32_t unit, char32_t next) {
    const bool isPair = unit >> 10 == 0xd800 >> 10 && next >> 10 == 0xdc00 >> 10;
    if (isPair)
        appendUtf8(text, 0x10000 + ((unit & 0x3ff) << 10 | (next & 0x3ff)));
    else
        appendUtf8(text, unit >> 11 == 0xd800 >> 11 ? 0xfffd : unit);
    return isPair ? 2 : 1;
}

std::optional<std::string> fromUtf16(std::string_view bytes) {
    const bool isBig = bytes.starts_with("\xfe\xff");
    if (!isBig && !bytes.starts_with("\xff\xfe")) return std::nullopt;
    const auto unit = [&](std::size_t index) -> char32_t {
        if (index >= bytes.size() / 2) return 0;
        return static_cast<unsigned char>(bytes[2 * index + (isBig ? 0 : 1)]) << 8 |
               static_cast<unsigned char>(bytes[2 * index + (isBig ? 1 : 0)]);
    };
    std::string text;
    for (std::size_t i = 1; i < bytes.size() / 2;) i += appendUtf16(text, unit(i), unit(i + 1));
    return text;
}

}  // namespace corsac::data
