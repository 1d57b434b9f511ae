#pragma once

#include <cctype>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::pack {

inline constexpr std::size_t nowhere = std::string_view::npos;

inline bool isLetter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }
inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
inline bool isWordByte(char c) {
    return isLetter(c) || isDigit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

// Takes up to `most` digits from `text` at `at`.
char takeByte(std::string_view text, std::size_t& at, std::size_t most, int base);

struct Token {
    enum class Kind : std::uint8_t { Word, String, Sign };

    bool is(std::string_view other) const { return kind != Kind::String && text == other; }

    Kind kind = Kind::Sign;
    std::string text;
    int line = 0;
};

// It accepts any text, since a file with a syntax error is for the game to report.
std::vector<Token> luaTokens(std::string_view source);

}  // namespace corsac::pack
