#include "tilemap/exports.hpp"

#include <algorithm>

namespace corsac::tilemap {

namespace {

bool isNameLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool isNameByte(char c) { return isNameLetter(c) || (c >= '0' && c <= '9'); }

std::size_t endOfLuaString(std::string_view lua, std::size_t quote) {
    std::size_t at = quote + 1;
    while (at < lua.size() && lua[at] != '"') at += lua[at] == '\\' ? 2 : 1;
    return std::min(at + 1, lua.size());
}

}  // namespace

std::string jsonOfLua(std::string_view lua) {
    std::string json, closers;
    json.reserve(lua.size());
    // A table counts as a list until it shows a key.
    std::size_t opener = std::string::npos;
    for (std::size_t at = 0, end = 0; at < lua.size(); at = end) {
        const char c = lua[at];
        end = at + 1;
        if (c == '"') {
            end = endOfLuaString(lua, at);
            for (const char byte : lua.substr(at, end - at))
                json += byte == '\t' ? "\\t" : byte == '\r' ? "\\r" : std::string_view(&byte, 1);
        } else if (c == '-' && lua.substr(at, 2) == "--") {
            end = std::min(lua.find('\n', at), lua.size());
        } else if (isNameLetter(c) && (at == 0 || !isNameByte(lua[at - 1]))) {
            while (end < lua.size() && isNameByte(lua[end])) ++end;
            const std::string_view word = lua.substr(at, end - at);
            if (word == "true" || word == "false")
                json += word;
            else if (word == "nil")
                json += "null";
            else if (word != "return")
                json.append("\"").append(word).append("\"");
        } else if (c == '{') {
            opener = json.size();
            json += '[';
            closers += ']';
        } else if (c == '}' && !closers.empty()) {
            json += closers.back();
            closers.pop_back();
            opener = std::string::npos;
        } else if (c == '=') {
            json += ':';
            if (opener != std::string::npos) json[opener] = '{', closers.back() = '}';
        } else if (c != '[' && c != ']') {
            json += c;
        }
    }
    return json;
}

void unwrapJavaScript(std::string& text) {
    const std::size_t call = text.find("})(\"");
    if (call == std::string::npos) return;
    const std::size_t first = text.find('{', endOfLuaString(text, call + 3)), last = text.rfind('}');
    if (first == std::string::npos || last < first) return;
    text.resize(last + 1);
    std::replace_if(
        text.begin(), text.begin() + std::ptrdiff_t(first), [](char c) { return c != '\n'; }, ' ');
}

}  // namespace corsac::tilemap
