#include "glsl/outline.hpp"

#include "glsl/names.hpp"

#include <algorithm>
#include <charconv>

namespace corsac::glsl {

namespace {

// Of the word, number or operator that a line starts with.
std::size_t tokenLength(std::string_view line) {
    const auto isDigit = [&](std::size_t at) { return at < line.size() && line[at] >= '0' && line[at] <= '9'; };
    const bool isNumber = isDigit(line[0] == '.' ? 1 : 0), isHex = line.starts_with("0x") || line.starts_with("0X");
    const auto continues = [&](std::size_t at) {
        const bool signsExponent = (line[at] == '+' || line[at] == '-') && !isHex && (line[at - 1] | 32) == 'e';
        return isDigit(at) || isName(line.substr(at, 1)) || (isNumber && (line[at] == '.' || signsExponent));
    };
    std::size_t length = 1;
    if (isNumber || isName(line.substr(0, 1))) {
        while (length < line.size() && continues(length)) ++length;
    } else if (std::string_view("+-*/%<>=!&|^").find(line[0]) != std::string_view::npos) {
        if (line.size() > 1 && line[1] == line[0] && line[0] != '!') ++length;
        if (line.size() > length && line[length] == '=') ++length;
    }
    return length;
}

// `#line N` or `#line N "file"` gives the place of the line after it.
void followLineDirective(std::string_view line, Place& place) {
    constexpr std::string_view start = "#line ";
    if (!line.starts_with(start)) return;
    std::from_chars(line.data() + start.size(), line.data() + line.size(), place.line);
    --place.line;
    if (const std::size_t quote = line.find('"'); quote != std::string_view::npos)
        place.file = line.substr(quote + 1, line.rfind('"') - quote - 1);
}

bool isStatementWord(const Outline::Token& token) {
    return token == "return" || token == "else" || token == "do" || token == "case";
}

}  // namespace

bool opens(const Outline::Token& token) { return token == "(" || token == "[" || token == "{"; }

bool closes(const Outline::Token& token) { return token == ")" || token == "]" || token == "}"; }

std::size_t closerOf(Outline::Tokens tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t at = open; at < tokens.size(); ++at)
        if ((depth += int(opens(tokens[at])) - int(closes(tokens[at]))) == 0) return at;
    return tokens.size() - 1;
}

bool holds(Outline::Tokens tokens, std::string_view text) {
    return std::find(tokens.begin(), tokens.end(), text) != tokens.end();
}

bool Outline::Token::isWord() const { return isName(text); }

bool Outline::Function::takesOnly(std::string_view type) const {
    return holds(parameters, type) && !holds(parameters, ",");
}

Outline::Outline(std::string text, std::string_view file) : text_(std::move(text)), tokens_(tokensOf(text_, file)) {
    readScope(tokens_, "", false);
}

std::vector<Outline::Token> Outline::tokensOf(std::string_view text, std::string_view file) {
    std::vector<Token> tokens;
    Place place{file, 1};
    for (std::string_view rest = text; !rest.empty(); ++place.line) {
        std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        while (!line.empty() && line[0] != '#') {
            const std::string_view token = line.substr(0, tokenLength(line));
            if (token[0] > ' ') tokens.push_back({token, place});
            line.remove_prefix(token.size());
        }
        followLineDirective(line, place);
    }
    return tokens;
}

// The blocks inside a function count as part of it.
void Outline::readScope(Tokens tokens, std::string_view owner, bool isInBuffer) {
    std::size_t start = 0, parenthesis = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Tokens before = tokens.subspan(start, at - start);
        if (tokens[at] == ";") readVariables(before, owner, isInBuffer);
        if (tokens[at] == ";" || tokens[at] == "}") start = at + 1;
        if (tokens[at] == "(") parenthesis = at;
        if (!opens(tokens[at])) continue;

        const bool isBrace = tokens[at] == "{" && (before.empty() || before.back() != "=");
        const bool hasMembers = isBrace && !before.empty() && before.back().isWord() && !isStatementWord(before.back());
        if (isBrace && !hasMembers && !owner.empty()) {
            start = at + 1;
            continue;
        }
        const std::size_t end = closerOf(tokens, at);
        const Tokens inside = tokens.subspan(at + 1, std::max(end, at + 1) - at - 1);
        if (hasMembers) {
            readScope(inside, before.back().text, !holds(before, "struct"));
        } else if (isBrace && parenthesis > start) {
            functions_.push_back({tokens[parenthesis - 1], tokens.subspan(parenthesis, at - parenthesis), inside});
            readScope(inside, tokens[parenthesis - 1].text, false);
            start = end + 1;
        }
        at = end;
    }
}

void Outline::readVariables(Tokens statement, std::string_view owner, bool isInBuffer) {
    Tokens type;
    for (std::size_t at = 0; at < statement.size(); ++at) {
        // Its name is the last word before the value, and outside brackets.
        std::size_t name = statement.size();
        const std::size_t start = at;
        for (bool hasValue = false; at < statement.size() && statement[at] != ","; ++at) {
            hasValue |= statement[at] == "=";
            if (!hasValue && statement[at].isWord()) name = at;
            if (opens(statement[at])) at = closerOf(statement, at);
        }
        if (name == statement.size() || (name + 1 < at && statement[name + 1] != "[" && statement[name + 1] != "="))
            return;
        if (start == 0) {
            type = statement.first(name);
            if (type.empty() || isStatementWord(type.back())) return;
            if (!type.back().isWord() && type.back() != "]" && type.back() != "}") return;
            isInBuffer |= holds(type, "uniform") || holds(type, "buffer");
        }
        indices_[{owner, statement[name].text}] = variables_.size();
        variables_.push_back({statement[name], owner, type, statement.subspan(name, at - name), isInBuffer});
    }
}

const Outline::Variable* Outline::find(std::string_view owner, std::string_view name) const {
    const auto found = indices_.find({owner, name});
    return found == indices_.end() ? nullptr : &variables_[found->second];
}

Place Outline::placeOf(std::string_view word) const {
    if (const Variable* global = find("", word)) return global->name.place;
    const auto last = std::find_if(variables_.rbegin(), variables_.rend(), [&](const Variable& variable) {
        return variable.name == word || variable.owner == word;
    });
    if (last != variables_.rend()) return last->name.place;
    const auto mention = std::find(tokens_.rbegin(), tokens_.rend(), word);
    return mention == tokens_.rend() ? Place{} : mention->place;
}

}  // namespace corsac::glsl
