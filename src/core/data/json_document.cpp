#include "data/json_document.hpp"

#include "base/fail.hpp"
#include "data/unicode.hpp"

#include <algorithm>
#include <charconv>

namespace corsac::data {

class JsonDocument::Parser {
public:
    Parser(JsonDocument& document, std::string_view name, bool isLenient)
        : document_(document), nodes_(document.nodes_), start_(document.text_.data()),
          end_(start_ + document.text_.size()), name_(name), isLenient_(isLenient) {}

    // Each step takes the place to read at, and gives the place after what it read.
    void run() {
        const char* at = skip(value(skip(start_), 0));
        if (at != end_) unexpected(at, "the end of the text");
    }

private:
    char peek(const char* at) const { return at < end_ ? *at : '\0'; }
    std::string_view from(const char* at) const { return {at, static_cast<std::size_t>(end_ - at)}; }
    bool isDigit(const char* at) const { return static_cast<unsigned>(peek(at) - '0') < 10; }

    const char* skip(const char* at) const {
        for (;; ++at) {
            const char letter = peek(at);
            if (letter > '/') return at;
            if (letter == '/' && isLenient_)
                at = commentEnd(at);
            else if (letter != ' ' && letter != '\n' && letter != '\r' && letter != '\t')
                return at;
        }
    }

    // Its last byte.
    const char* commentEnd(const char* at) const {
        if (peek(at + 1) == '/') return at + std::min(from(at).find_first_of("\r\n"), from(at).size()) - 1;
        if (peek(at + 1) != '*') refuse(at, "a / starts no comment", "write // or /*");
        const std::size_t close = from(at).find("*/", 2);
        if (close == std::string_view::npos) refuse(at, "a comment is never closed", "end it with */");
        return at + close + 1;
    }

    JsonNode& add(JsonKind kind, const char* at, std::size_t size = 0) {
        JsonNode node;
        node.offset_ = static_cast<std::uint32_t>(at - start_);
        node.size_ = size;
        node.kind_ = static_cast<std::uint32_t>(kind);
        return nodes_.emplace_back(node);
    }

    const char* value(const char* at, int depth) {
        switch (peek(at)) {
        case '"': return string(at);
        case '[': return container(at, JsonKind::Array, depth + 1);
        case '{': return container(at, JsonKind::Object, depth + 1);
        case 't': return word(at, "true", JsonKind::Boolean);
        case 'f': return word(at, "false", JsonKind::Boolean);
        case 'n': return word(at, "null", JsonKind::Null);
        default: return number(at);
        }
    }

    [[gnu::always_inline]] const char* word(const char* at, std::string_view spelling, JsonKind kind) {
        if (!from(at).starts_with(spelling)) unexpected(at, "a value");
        add(kind, at, spelling[0] == 't' ? 1 : 0);
        return at + spelling.size();
    }

    const char* container(const char* at, JsonKind kind, int depth) {
        if (depth > maxJsonDepth)
            refuse(at, fmt::format("it is nested over the limit of {} deep", maxJsonDepth), "flatten the data");
        const std::size_t index = nodes_.size();
        add(kind, at);
        const bool isObject = kind == JsonKind::Object;
        const char close = isObject ? '}' : ']';
        std::uint32_t count = 0;
        for (at = skip(at + 1); peek(at) != close; ++count) {
            if (count > 0) {
                if (peek(at) != ',') unexpected(at, isObject ? "a comma or }" : "a comma or ]");
                const char* comma = at;
                at = skip(at + 1);
                if (peek(at) == close && isLenient_) break;
                if (peek(at) == close) refuse(comma, "nothing follows the comma", "remove it");
            }
            if (isObject) {
                if (peek(at) != '"') unexpected(at, "a key in double quotes");
                at = skip(string(at));
                if (peek(at) != ':') unexpected(at, "a colon");
                at = skip(at + 1);
            }
            at = skip(value(at, depth));
        }
        nodes_[index].size_ = count;
        nodes_[index].span_ = nodes_.size() - index;
        return at + 1;
    }

    const char* number(const char* const first) {
        // Such a number and such a power of ten are exact, so their quotient is correctly rounded.
        constexpr int exactDigits = 15;
        static constexpr std::array<double, exactDigits + 1> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
        const bool isNegative = peek(first) == '-';
        const char* at = first + (isNegative ? 1 : 0);
        std::uint64_t mantissa = 0;
        const auto digits = [&](const char* wanted) {
            const char* begin = at;
            for (; isDigit(at); ++at) mantissa = 10 * mantissa + (*at - '0');
            if (at == begin) unexpected(at, wanted);
            return at - begin;
        };
        const std::ptrdiff_t whole = digits(isNegative ? "a digit" : "a value");
        if (whole > 1 && at[-whole] == '0') refuse(first, "a number starts with a needless 0", "remove it");
        std::ptrdiff_t fraction = 0;
        if (peek(at) == '.') {
            ++at;
            fraction = digits("a digit");
        }
        double& result = add(JsonKind::Number, first).number_;
        const bool hasExponent = (peek(at) | 0x20) == 'e', isTiny = hasExponent && peek(at + 1) == '-';
        if (hasExponent) {
            at += isTiny || peek(at + 1) == '+' ? 2 : 1;
            digits("a digit");
        } else if (whole + fraction <= exactDigits) {
            const auto size = static_cast<double>(static_cast<std::int64_t>(mantissa));
            result = (isNegative ? -size : size) / powers[fraction];
            return at;
        }
        // One that is too small stays 0.
        if (std::from_chars(first, at, result).ec != std::errc() && !(whole < 300 && (isTiny || !hasExponent)))
            refuse(first, "a number is too large", "write one below 1e308, or make it a string");
        return at;
    }

    // Gives the next quote or backslash.
    const char* skipPlain(const char* at, const char* quote) const {
        while (true) {
            while (at < end_ && plainInJson[static_cast<unsigned char>(*at)]) ++at;
            const char letter = peek(at);
            if (letter == '"' || letter == '\\') return at;
            if (at == end_ || letter == '\n' || letter == '\r')
                refuse(quote, "a string is not closed on its line", "end it with \", and write a line break as \\n");
            if ((letter & 0x80) == 0)
                refuse(at, "a string holds a control character", fmt::format("write it as \\u{:04x}", int{letter}));
            const std::size_t length = utf8Length(from(at));
            if (length == 0) refuse(at, "a string is not UTF-8", "save the text as UTF-8");
            at += length;
        }
    }

    [[gnu::always_inline]] const char* string(const char* const quote) {
        const char* at = quote + 1;
        while (at < end_ && plainInJson[static_cast<unsigned char>(*at)]) ++at;
        if (peek(at) != '"') return unusualString(quote, at);
        add(JsonKind::String, quote, at - quote - 1).string_ = quote + 1;
        return at + 1;
    }

    [[gnu::noinline]] const char* unusualString(const char* const quote, const char* at) {
        at = skipPlain(at, quote);
        std::string_view text(quote + 1, at - quote - 1);
        if (*at == '\\') {
            std::string& kept = document_.unescaped_;
            if (kept.empty()) kept.reserve(end_ - quote);  // no escape is shorter than what it stands for
            const std::size_t first = kept.size();
            for (kept += text; *at == '\\';) {
                const char* plain = escape(at, kept);
                at = skipPlain(plain, quote);
                kept.append(plain, at - plain);
            }
            text = std::string_view(kept).substr(first);
        }
        add(JsonKind::String, quote, text.size()).string_ = text.data();
        return at + 1;
    }

    const char* escape(const char* at, std::string& text) const {
        constexpr std::string_view letters = "\"\\/bfnrt", meanings = "\"\\/\b\f\n\r\t";
        constexpr std::ptrdiff_t unitBytes = 6;
        if (const std::size_t which = letters.find(peek(at + 1)); which != std::string_view::npos) {
            text += meanings[which];
            return at + 2;
        }
        const auto unitAt = [&](const char* place) -> std::optional<char32_t> {
            std::uint16_t unit = 0;
            if (end_ - place < unitBytes || !from(place).starts_with("\\u") ||
                std::from_chars(place + 2, place + unitBytes, unit, 16).ptr != place + unitBytes)
                return std::nullopt;
            return unit;
        };
        const std::optional<char32_t> unit = unitAt(at);
        if (!unit) refuse(at, "a backslash starts no escape that JSON has", "write \\\\ for a backslash itself");
        return at + unitBytes * appendUtf16(text, *unit, unitAt(at + unitBytes).value_or(0));
    }

    [[noreturn, gnu::noinline]] void unexpected(const char* at, const char* wanted) const {
        if (at == end_) refuse(at, fmt::format("the text ends where {} should be", wanted), "check that it is whole");
        if (*at == '/') refuse(at, "JSON has no comments", "remove it, or decode with the option lenient");
        const std::size_t word = std::min(from(at).find_first_of(" \t\r\n,:[]{}\"", 1), std::size_t{20});
        refuse(at, fmt::format("there is {:?}", from(at).substr(0, word)), fmt::format("put {} there", wanted));
    }

    [[noreturn, gnu::noinline]] void refuse(const char* at, std::string_view cause, std::string_view remedy) const {
        fail("{}: {}: {}; {}", name_, document_.placeAt(at - start_), cause, remedy);
    }

    JsonDocument& document_;
    std::vector<JsonNode>& nodes_;
    const char *const start_, *const end_;
    std::string_view name_;
    bool isLenient_;
};

JsonDocument::JsonDocument(std::string_view text, std::string_view name, bool isLenient) : text_(text) {
    if (text.size() > maxJsonBytes)
        fail("{}: the text is over the limit of {} MiB; split it", name, maxJsonBytes >> 20);
    if ((converted_ = fromUtf16(text))) text_ = *converted_;
    if (text_.starts_with("\xef\xbb\xbf")) text_.remove_prefix(3);
    nodes_.reserve(text_.size() / 4 + 1);
    Parser(*this, name, isLenient).run();
}

// Columns count characters. A line ends in any of the three usual ways.
std::string JsonDocument::placeAt(std::size_t offset) const {
    std::size_t line = 1, column = 1;
    for (std::size_t at = 0; at < offset; ++at) {
        column += (text_[at] & 0xc0) != 0x80 ? 1 : 0;
        if (text_[at] != '\n' && (text_[at] != '\r' || text_.substr(at).starts_with("\r\n"))) continue;
        ++line;
        column = 1;
    }
    return fmt::format("line {}, column {}", line, column);
}

const JsonNode* JsonNode::find(std::string_view key) const {
    const JsonNode* found = nullptr;
    for (const JsonNode* name = first(); name != next(); name = name->next()->next())
        if (name->string() == key) found = name->next();
    return found;
}

}  // namespace corsac::data
