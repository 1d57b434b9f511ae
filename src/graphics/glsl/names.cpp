#include "glsl/names.hpp"

#include <algorithm>
#include <set>
#include <vector>

namespace corsac::glsl {

namespace {

bool isWordPart(char c) { return c == '_' || (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z'); }

// Words and single marks, less directives.
std::vector<std::string_view> tokensOf(std::string_view text) {
    std::vector<std::string_view> tokens;
    for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
        if (text[at] == '#') end = std::min(text.find('\n', at), text.size());
        while (isWordPart(text[at]) && end < text.size() && isWordPart(text[end])) ++end;
        if (text[at] > ' ' && text[at] != '#') tokens.push_back(text.substr(at, end - at));
    }
    return tokens;
}

std::set<std::string_view> topLevelNames(const std::vector<std::string_view>& tokens) {
    std::set<std::string_view> names;
    int depth = 0;
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        const char before = tokens[i - 1][0], mark = tokens[i][0], after = tokens[i + 1][0];
        // The members of the engine's storage blocks are top-level names too.
        const bool opensBuffer = mark == '{' && i > 1 && tokens[i - 2] == "buffer";
        if (mark == '(' || (mark == '{' && !opensBuffer)) ++depth;
        if (mark == ')' || mark == '}') depth = std::max(depth - 1, 0);
        const bool declares = before == '}' ? after == ';'
                                            : (isWordPart(before) || before == ',') &&
                                                  std::string_view("(=;[{,").find(after) != std::string_view::npos;
        if (depth == 0 && isWordPart(mark) && declares && !tokens[i].starts_with("gl_")) names.insert(tokens[i]);
    }
    return names;
}

}  // namespace

bool isName(std::string_view text) { return !text.empty() && text[0] > '9' && std::ranges::all_of(text, isWordPart); }

std::string hideNames(std::string_view text) {
    const std::vector<std::string_view> tokens = tokensOf(text);
    std::set<std::string_view> names = topLevelNames(tokens);
    for (const std::string_view shared :
         {"main", "Vertex", "Surface", "Post", "Sampler2D", "vertex", "surface", "post", "texture", "textureLod",
          "textureGrad", "textureOffset", "textureSize", "texelFetch"})
        names.erase(shared);

    std::string hidden;
    const char* copied = text.data();
    for (const std::string_view token : tokens) {
        if (!names.contains(token)) continue;
        hidden.append(copied, token.data()).append("corsac_");
        copied = token.data();
    }
    return hidden.append(copied, text.data() + text.size());
}

}  // namespace corsac::glsl
