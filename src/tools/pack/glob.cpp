#include "pack/glob.hpp"

#include <cctype>
#include <map>
#include <optional>

namespace corsac::pack {

namespace {

// Takes one byte, and the "\" before it if there is one.
unsigned char takeLiteral(std::string_view& pattern) {
    if (pattern.size() > 1 && pattern[0] == '\\') pattern.remove_prefix(1);
    const char literal = pattern[0];
    pattern.remove_prefix(1);
    return literal;
}

// Takes a class such as "[:digit:]" if the pattern starts with one, and gives whether it has the byte.
std::optional<bool> takeClass(std::string_view& pattern, unsigned char byte) {
    static const std::map<std::string_view, int (*)(int)> classes = {
        {"[:alnum:]", isalnum}, {"[:alpha:]", isalpha}, {"[:blank:]", isblank}, {"[:cntrl:]", iscntrl},
        {"[:digit:]", isdigit}, {"[:graph:]", isgraph}, {"[:lower:]", islower}, {"[:print:]", isprint},
        {"[:punct:]", ispunct}, {"[:space:]", isspace}, {"[:upper:]", isupper}, {"[:xdigit:]", isxdigit}};
    for (const auto& [name, has] : classes) {
        if (!pattern.starts_with(name)) continue;
        pattern.remove_prefix(name.size());
        return has(byte) != 0;
    }
    return std::nullopt;
}

// Likewise for a set in brackets. One that is never closed is no set.
std::optional<bool> takeSet(std::string_view& pattern, unsigned char byte) {
    if (!pattern.starts_with('[')) return std::nullopt;
    const bool isNegated = pattern.starts_with("[!") || pattern.starts_with("[^");
    std::string_view rest = pattern.substr(isNegated ? 2 : 1);
    bool has = false;
    for (bool isFirst = true; !rest.empty(); isFirst = false) {
        if (rest[0] == ']' && !isFirst) {
            pattern = rest.substr(1);
            return has != isNegated && byte != '/';
        }
        if (const std::optional<bool> inClass = takeClass(rest, byte)) {
            has |= *inClass;
            continue;
        }
        const unsigned char low = takeLiteral(rest);
        const bool isRange = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
        if (isRange) rest.remove_prefix(1);
        const unsigned char high = isRange ? takeLiteral(rest) : low;
        has |= low <= byte && byte <= high;
    }
    return std::nullopt;
}

// Takes the part of the pattern that stands for one byte, and gives whether it matches.
bool takeOne(std::string_view& pattern, unsigned char byte) {
    if (const std::optional<bool> inSet = takeSet(pattern, byte)) return *inSet;
    const bool isAny = pattern[0] == '?';
    return takeLiteral(pattern) == byte || (isAny && byte != '/');
}

}  // namespace

bool matchesGlob(std::string_view pattern, std::string_view path) {
    // After a mismatch, only the last star need take another byte.
    std::string_view afterStar, untaken;
    while (!path.empty() || !pattern.empty()) {
        if (pattern.starts_with('*')) {
            afterStar = pattern = pattern.substr(1);
            untaken = path;
        } else if (!pattern.empty() && !path.empty() && takeOne(pattern, path[0])) {
            path.remove_prefix(1);
        } else if (untaken.empty() || untaken[0] == '/') {
            return false;
        } else {
            pattern = afterStar;
            path = untaken = untaken.substr(1);
        }
    }
    return true;
}

}  // namespace corsac::pack
