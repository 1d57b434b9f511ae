#include "pack/mentions.hpp"

#include "files/archive.hpp"
#include "pack/lua_tokens.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <map>
#include <optional>
#include <set>

namespace corsac::pack {

namespace {

// Adds a string to the end of a mention, with a gap for each directive that it has as a format.
void appendFormat(std::vector<std::string>& parts, std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t end = text[at] == '%' ? text.find_first_not_of("0123456789.-", at + 1) : nowhere;
        if (end == nowhere || std::string_view("sdiuxXfg").find(text[end]) == nowhere) {
            parts.back() += text[at];
            continue;
        }
        if (parts.size() == 1 || !parts.back().empty()) parts.emplace_back();
        at = end;
    }
}

class ChainReader {
public:
    explicit ChainReader(std::string_view source) : tokens_(luaTokens(source)), partners_(tokens_.size(), nowhere) {
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (opens(i)) open.push_back(i);
            if ((at(i).is(")") || at(i).is("]") || at(i).is("}")) && !open.empty()) {
                partners_[open.back()] = i;
                open.pop_back();
            }
            if (at(i).is("=") && at(i + 1).kind == Token::Kind::String && !at(i + 2).is(".."))
                constants_[at(i - 1).text] = at(i + 1).text;
        }
    }

    std::vector<Mention> mentions() const {
        std::vector<Mention> all;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const bool isString = at(i).kind == Token::Kind::String;
            const bool isRequired = (isString && at(i - 1).is("require")) ||
                                    (at(i - 2).is("require") && (at(i - 1).is("(") || at(i - 1).is(",")));
            const bool continues = at(i - 1).is("..") || at(i - 1).is(".") || at(i - 1).is(":");
            const bool isChain = !continues && startsOperand(i) && at(endOfOperand(i)).is("..");
            if (isString) all.push_back({{at(i).text}, at(i).line, isRequired, writes(i + 1)});
            if (isString && takesFolder(i) && !at(i).text.empty())
                all.push_back({{at(i).text + (at(i).text.ends_with('/') ? "" : "/"), ""}, at(i).line});
            const bool isOutput = !continues && isWord(i) && writes(endOfOperand(i));
            if (!isChain && !isRequired && !isOutput && !(isString && at(i).text.find('%') != nowhere)) continue;
            // A name that was given a string may be a constant, or may mean something else here.
            for (const bool trustsConstants : {false, true}) {
                Mention mention = {{""}, at(i).line, isRequired};
                std::size_t end = append(mention.parts, i, trustsConstants);
                while (isChain && at(end).is("..")) end = append(mention.parts, end + 1, trustsConstants);
                mention.isWritten = writes(end);
                if (all.empty() || all.back().parts != mention.parts || all.back().line != mention.line)
                    all.push_back(std::move(mention));
            }
        }
        return all;
    }

private:
    const Token& at(std::size_t i) const {
        static const Token none;
        return i < tokens_.size() ? tokens_[i] : none;
    }

    bool opens(std::size_t i) const { return at(i).is("(") || at(i).is("[") || at(i).is("{"); }
    bool isWord(std::size_t i) const { return at(i).kind == Token::Kind::Word; }

    bool startsOperand(std::size_t i) const {
        static const std::set<std::string> keywords = {"and", "do", "else", "if", "in", "or", "return", "then"};
        const auto isName = [&](std::size_t j) { return isWord(j) && !keywords.contains(at(j).text); };
        if (at(i).is("(")) return !isName(i - 1) && !at(i - 1).is(")") && !at(i - 1).is("]");
        return isName(i) || at(i).kind == Token::Kind::String || at(i).is("...");
    }

    // Whether it is the whole first argument of a call that uses all of a folder, such as `files.list`.
    bool takesFolder(std::size_t i) const {
        const std::size_t name = at(i - 1).is("(") ? i - 2 : i - 1;
        return (at(name).is("list") || at(name).is("mount")) && !at(i + 1).is("..");
    }

    bool writes(std::size_t i) const {
        static const std::set<std::string> modes = {"w", "wb", "w+", "a", "ab", "a+"};
        if (at(i).is(")") && at(i - 2).is("(") && at(i - 3).is("output") && at(i - 5).is("io")) return true;
        return at(i).is(",") && at(i + 1).kind == Token::Kind::String && modes.contains(at(i + 1).text) &&
               at(i + 2).is(")");
    }

    // An operand is a value with any fields, indices and calls after it.
    std::size_t endOfOperand(std::size_t i) const {
        const auto after = [&](std::size_t j) {
            return opens(j) && partners_[j] != nowhere ? partners_[j] + 1 : j + 1;
        };
        if (at(i).kind == Token::Kind::String) return i + 1;
        for (i = after(i); opens(i) || ((at(i).is(".") || at(i).is(":")) && isWord(i + 1));)
            i = opens(i) ? after(i) : i + 2;
        return i;
    }

    // Adds the operand that starts at `i`, and gives its end.
    std::size_t append(std::vector<std::string>& parts, std::size_t i, bool trustsConstants) const {
        const std::size_t end = endOfOperand(i);
        const auto constant = trustsConstants && isWord(end - 1) ? constants_.find(at(end - 1).text) : constants_.end();
        if (at(i).kind == Token::Kind::String)
            appendFormat(parts, at(i).text);
        else if (at(i + 1).kind == Token::Kind::String && at(i + 4).is("format"))
            appendFormat(parts, at(i + 1).text);
        else if (at(i + 2).is("format") && at(i + 4).kind == Token::Kind::String)
            appendFormat(parts, at(i + 4).text);
        else if (constant != constants_.end() && constant->second.size() <= files::Archive::maxPathBytes)
            appendFormat(parts, constant->second);
        else
            appendFormat(parts, "%s");
        return end;
    }

    std::vector<Token> tokens_;
    std::vector<std::size_t> partners_;  // of opening brackets
    std::map<std::string, std::string> constants_;
};

// Undoes the escapes of JSON and of a URI, and takes "\" for "/" as models do.
std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size();) {
        const char c = text[at++];
        if (c == '%') {
            plain += takeByte(text, at, 2, 16);
        } else if (c != '\\' && c != '/') {
            plain += c;
        } else if (!plain.ends_with('/')) {
            plain += '/';
        }
    }
    return plain;
}

std::string_view jsonOfGlb(std::string_view bytes) {
    constexpr std::size_t sizeAt = 12, start = 20;
    if (!bytes.starts_with("glTF") || bytes.size() < start) return bytes;
    std::uint32_t size = 0;
    std::memcpy(&size, bytes.data() + sizeAt, sizeof size);
    return bytes.substr(start, size);
}

}  // namespace

std::vector<Mention> mentionsInLua(std::string_view source) { return ChainReader(source).mentions(); }

std::vector<Mention> mentionsInProgram(std::string_view bytes) {
    constexpr std::size_t minBytes = 4;
    std::vector<Mention> all;
    std::size_t start = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (static_cast<unsigned char>(bytes[at]) >= ' ') continue;
        const std::string_view text = bytes.substr(start, at - start);
        start = at + 1;
        const std::size_t dot = text.rfind('.');
        if (bytes[at] != '\0' || text.size() < minBytes || text.size() > files::Archive::maxPathBytes ||
            dot == nowhere || dot == 0 || !std::ranges::all_of(text.substr(dot + 1), isWordByte))
            continue;
        // The fields of std::format are gaps too.
        std::string format(text);
        for (std::size_t open = 0; (open = format.find('{')) != nowhere;)
            format.replace(open, std::min(format.find('}', open), format.size()) + 1 - open, "%s");
        Mention mention = {{""}};
        appendFormat(mention.parts, format);
        // Corsac's own formats are in there as well, and none of those starts with a folder.
        if (mention.parts.size() == 1 || mention.parts[0].find('/') != nowhere) all.push_back(std::move(mention));
    }
    return all;
}

std::vector<std::string> namesInData(std::string_view bytes) {
    constexpr std::size_t sniffedBytes = 512;
    constexpr int maxBlanks = 8;
    const std::string_view text = jsonOfGlb(bytes), stops = "\r\n\"<>=,;|", blanks = " \t'()[]{}:";
    if (text.substr(0, sniffedBytes).find('\0') != nowhere) return {};

    std::set<std::string> names;
    for (std::size_t dot = 0; (dot = text.find('.', dot + 1)) < text.size() - 1;) {
        if (!isLetter(text[dot + 1])) continue;
        std::size_t end = dot + 1;
        while (end < text.size() && isWordByte(text[end])) ++end;
        if (end < text.size() && stops.find(text[end]) == nowhere && blanks.find(text[end]) == nowhere) continue;
        // A name may hold blanks, so it could start after any of those before it.
        int passed = 0;
        for (std::size_t start = dot; passed <= maxBlanks && end - start <= files::Archive::maxPathBytes; --start) {
            const bool isFirst = start == 0 || stops.find(text[start - 1]) != nowhere;
            if (!isFirst && blanks.find(text[start - 1]) == nowhere) continue;
            const std::string_view name = text.substr(start, end - start);
            names.insert({std::string(name), unescaped(name)});
            ++passed;
            if (isFirst) break;
        }
    }
    return {names.begin(), names.end()};
}

}  // namespace corsac::pack
