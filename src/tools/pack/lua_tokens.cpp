#include "pack/lua_tokens.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

namespace corsac::pack {

char takeByte(std::string_view text, std::size_t& at, std::size_t most, int base) {
    int value = 0;
    const char* start = text.data() + at;
    at += std::from_chars(start, start + std::min(most, text.size() - at), value, base).ptr - start;
    return static_cast<char>(value);
}

namespace {

class Lexer {
public:
    explicit Lexer(std::string_view source) : source_(source) {}

    std::vector<Token> tokens() {
        std::vector<Token> all;
        while ((at_ = source_.find_first_not_of(" \t\r\n", at_)) < source_.size()) {
            line_ += static_cast<int>(std::count(source_.begin() + counted_, source_.begin() + at_, '\n'));
            counted_ = at_;
            if (!source_.substr(at_).starts_with("--")) {
                all.push_back(next());
            } else if (at_ += 2; !longString()) {
                at_ = source_.find_first_of("\r\n", at_);
            }
        }
        return all;
    }

private:
    Token next() {
        if (std::optional<std::string> text = longString()) return {Token::Kind::String, std::move(*text), line_};
        const std::size_t start = at_;
        const char first = source_[at_++];
        if (first == '"' || first == '\'') return {Token::Kind::String, shortString(first), line_};
        const bool isWord = isWordByte(first);
        while (at_ < source_.size() &&
               (isWord ? isWordByte(source_[at_]) : source_[at_] == first && (first == '.' || first == '=')))
            ++at_;
        return {isWord ? Token::Kind::Word : Token::Kind::Sign, std::string(source_.substr(start, at_ - start)), line_};
    }

    std::optional<std::string> longString() {
        if (at_ >= source_.size() || source_[at_] != '[') return std::nullopt;
        const std::size_t open = source_.find_first_not_of('=', at_ + 1);
        if (open == nowhere || source_[open] != '[') return std::nullopt;
        const std::string closer = "]" + std::string(open - at_ - 1, '=') + "]";
        const std::size_t close = std::min(source_.find(closer, open), source_.size());
        at_ = close + closer.size();
        return std::string(source_.substr(open + 1, close - open - 1));
    }

    std::string shortString(char quote) {
        std::string text;
        while (at_ < source_.size()) {
            const char c = source_[at_++];
            if (c == quote || c == '\n') break;
            if (c != '\\' || at_ == source_.size()) {
                text += c;
            } else if (isDigit(source_[at_])) {
                text += takeByte(source_, at_, 3, 10);
            } else if (const char escape = source_[at_++]; escape == 'x') {
                text += takeByte(source_, at_, 2, 16);
            } else if (escape == 'z' || escape == '\r') {
                at_ = source_.find_first_not_of(" \t\r\n", at_);
            } else {
                text += isLetter(escape) ? '\n' : escape;
            }
        }
        return text;
    }

    std::string_view source_;
    std::size_t at_ = 0, counted_ = 0;
    int line_ = 1;
};

}  // namespace

std::vector<Token> luaTokens(std::string_view source) { return Lexer(source).tokens(); }

}  // namespace corsac::pack
