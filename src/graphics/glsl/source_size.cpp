#include "glsl/source_size.hpp"

#include "glsl/lines.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace corsac::glsl {

namespace {

constexpr double maxTokens = 1 << 20, maxStatementTokens = 65536, maxConditionTokens = 4096;
constexpr int maxNesting = 256;

}  // namespace

std::optional<std::string> SourceSize::add(std::string_view text) {
    Tokens code;
    while (!text.empty()) {
        const Tokens line = takeLine(text);
        if (line.size() > 2 && line[0] == "#")
            readDirective(line);
        else
            code.insert(code.end(), line.begin(), line.end());
    }
    readStructs(code);
    code_.body.insert(code_.body.end(), code.begin(), code.end());

    // This file may define what an earlier one uses.
    costs_.clear();
    const bool tooLong = !(measure(code_, 0).tokens <= maxTokens);
    const bool hasLongCondition = std::any_of(conditions_.begin(), conditions_.end(), [&](const Definition& condition) {
        return !(measure(condition, 0).tokens <= maxConditionTokens);
    });
    if (tooDeep_)
        return fmt::format("parentheses, macros or structs are nested over {} deep; flatten them", maxNesting);
    if (hasLongCondition) return fmt::format("a directive comes to over {} tokens; shorten it", maxConditionTokens);
    if (tooLong)
        return fmt::format("macros and structs take the shader over the limit of {} tokens; use loops and arrays",
                           maxTokens);
    if (hasLongStatement_) return fmt::format("a statement comes to over {} tokens; split it", maxStatementTokens);
    return std::nullopt;
}

void SourceSize::readDirective(const Tokens& line) {
    if (line[1] != "define") return conditions_.push_back({.body = line});
    auto body = line.begin() + 3;
    Tokens parameters;
    if (body != line.end() && *body == "(" && body->data() == line[2].end()) {
        const auto close = std::find(body, line.end(), ")");
        std::copy_if(body + 1, close, std::back_inserter(parameters),
                     [](std::string_view word) { return word != ","; });
        body = close;
    }
    definitions_.emplace(line[2], Definition{std::move(parameters), {body, line.end()}});
}

// A struct counts as a macro that names the type of each member.
void SourceSize::readStructs(const Tokens& tokens) {
    for (std::size_t i = 0; i + 3 < tokens.size(); ++i) {
        if (tokens[i] != "struct" || tokens[i + 2] != "{") continue;
        Tokens& types = definitions_.emplace(tokens[i + 1], Definition{})->second.body;
        std::size_t type = i += 3;
        for (; i < tokens.size() && tokens[i] != "}"; ++i) {
            if (tokens[i] == "," || tokens[i] == ";") types.push_back(tokens[type]);
            if (tokens[i] == ";") type = i + 1;
        }
    }
}

SourceSize::Cost SourceSize::costOf(std::string_view name, int depth) {
    const auto [first, end] = definitions_.equal_range(name);
    if (first == end) return {};
    // A macro is not expanded inside itself, where it finds this empty cost.
    const auto [known, added] = costs_.try_emplace(name);
    if (!added) return known->second;
    Cost most;
    for (auto at = first; at != end; ++at) {
        const Cost cost = measure(at->second, depth + 1);
        most = {std::max(most.tokens, cost.tokens), std::max(most.copies, cost.copies),
                most.endsStatement || cost.endsStatement};
    }
    return known->second = most;
}

SourceSize::Cost SourceSize::measure(const Definition& definition, int depth) {
    std::map<std::string_view, double> uses;
    for (const std::string_view parameter : definition.parameters) uses[parameter] = 0;
    std::vector<double> repeats{1};  // of what is inside each open parenthesis
    Cost total, last;
    double statement = 0;
    for (const std::string_view token : definition.body) {
        if (token == "(") repeats.push_back(repeats.back() * last.copies);
        if (token == ")" && repeats.size() > 1) repeats.pop_back();
        tooDeep_ |= depth > maxNesting || std::ssize(repeats) > maxNesting + 1;
        if (tooDeep_) break;
        const auto parameter = uses.find(token);
        last = parameter == uses.end() ? costOf(token, depth) : Cost{};
        if (parameter != uses.end()) total.copies = std::max(total.copies, parameter->second += repeats.back());
        total.tokens += repeats.back() * (1 + last.tokens);
        const bool ends = token == ";" || last.endsStatement;
        total.endsStatement |= ends;
        statement = ends ? 0 : statement + repeats.back() * (1 + last.tokens);
        hasLongStatement_ |= statement > maxStatementTokens;
    }
    return total;
}

}  // namespace corsac::glsl
