#include "glsl/code_size.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <utility>

namespace corsac::glsl {

namespace {

using Token = Outline::Token;

constexpr int maxTreeDepth = 1024;
constexpr double maxOperations = 1 << 20, maxVariableNumbers = 65536;

bool isValueEnd(const Token& token) {
    return token.isWord() || closes(token) || (token.text.back() >= '0' && token.text.back() <= '9') ||
           (token.text[0] >= '0' && token.text[0] <= '9') || (token.text[0] == '.' && token.text.size() > 1);
}

bool isControlWord(const Token& token) {
    return token == "if" || token == "for" || token == "while" || token == "do" || token == "switch";
}

// How tightly an operator binds.
enum Binding : std::uint8_t { Control, Loose, Sum, Product, Tight, NoOperator };

Binding bindingOf(const Token& token, const Token& before) {
    if (isControlWord(token)) return Control;
    if (token == "." || token == "[" || !isValueEnd(before)) {
        return isValueEnd(token) || token == ";" || token == "(" || token == "{" ? NoOperator : Tight;
    }
    if (isValueEnd(token) || opens(token) || token == ";" || token == ":") return NoOperator;
    if (token == "+" || token == "-") return Sum;
    return token == "*" || token == "/" || token == "%" ? Product : Loose;
}

// The depth of the syntax tree between a pair of brackets. Operators that bind alike make a chain as deep as it is
// long.
struct Bracket {
    bool isList = false;  // its commas are not operators
    std::array<int, NoOperator> chain{}, longest{};
    int inner = 0, deepest = 0;

    void add(Binding binding) {
        longest[binding] = std::max(longest[binding], ++chain[binding]);
        std::fill(chain.begin() + binding + 1, chain.end(), 0);
    }
    int depth() const { return std::max(deepest, std::accumulate(longest.begin(), longest.end(), inner)); }
    // An `else` goes on with the chain of conditions.
    void endPart(bool hasElse) { *this = {isList, {hasElse ? chain[Control] : 0}, {}, 0, depth()}; }
};

// Counts the operations of functions with their calls written out. A name stands for the largest of its overloads.
class Inliner {
public:
    Inliner(const Outline& outline, const FailAt& failAt) : failAt_(failAt) {
        for (const Outline::Function& function : outline.functions())
            named_[function.name.text].waiting.push_back(&function);
        for (const Outline::Function& function : outline.functions()) operationsOf(function.name.text);
    }

private:
    struct Named {
        std::vector<const Outline::Function*> waiting;
        double operations = 0;
    };

    // Taking the functions away ends a recursion, which glslang refuses when it links.
    double operationsOf(std::string_view name) {
        const auto found = named_.find(name);
        if (found == named_.end()) return 0;
        Named& named = found->second;
        for (const Outline::Function* function : std::exchange(named.waiting, {})) {
            double operations = 1;
            const Outline::Tokens body = function->body;
            for (std::size_t at = 1; at < body.size(); ++at) {
                if (body[at] == "(" && body[at - 1].isWord())
                    operations += 1 + operationsOf(body[at - 1].text);
                else if (body[at] != "," && bindingOf(body[at], body[at - 1]) != NoOperator)
                    ++operations;
            }
            if (operations > maxOperations)
                failAt_(function->name.place, fmt::format("with its calls written out, the function is over the limit "
                                                          "of {} operations; use loops",
                                                          maxOperations));
            named.operations = std::max(named.operations, operations);
        }
        return named.operations;
    }

    const FailAt& failAt_;
    std::map<std::string_view, Named> named_;
};

std::string tooManyNumbers(std::string_view name) {
    return fmt::format("{} is over the limit of {} numbers; keep large tables in a texture", name, maxVariableNumbers);
}

// glslang writes a comparison of arrays out in full, so those that are plainly too long must not get that far. Lengths
// that are not numbers, named numbers or their products count as 1 here.
void checkPlainLengths(const Outline& outline, const FailAt& failAt) {
    std::map<std::string_view, double> constants;
    const auto productOf = [&](Outline::Tokens factors) {
        double product = 1;
        for (std::size_t at = 0; at < factors.size(); at += 2) {
            const std::string_view text = factors[at].text;
            std::uint32_t number = 1;
            std::from_chars(text.data(), text.data() + text.size(), number);
            product *= constants.contains(text) ? constants[text] : number;
            if (at + 1 < factors.size() && factors[at + 1] != "*") return 1.0;
        }
        return product;
    };
    for (const Outline::Variable& variable : outline.variables()) {
        const Outline::Tokens tokens = variable.declarator;
        double elements = 1;
        std::size_t at = 1;
        for (; at < tokens.size() && tokens[at] == "["; at = closerOf(tokens, at) + 1)
            elements *= productOf(tokens.subspan(at + 1, closerOf(tokens, at) - at - 1));
        if (elements > maxVariableNumbers && !variable.isInBuffer)
            failAt(variable.name.place, tooManyNumbers(variable.name.text));
        constants[variable.name.text] = at < tokens.size() ? productOf(tokens.subspan(at + 1)) : 1;
    }
}

}  // namespace

void checkDepth(Outline::Tokens tokens, const FailAt& failAt) {
    std::vector<Bracket> open(1);
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const Token &token = tokens[at], &before = tokens[at - 1];
        if (closes(token) && open.size() > 1) {
            const int depth = open.back().depth() + (token == ")" && !open.back().isList ? 0 : 1);
            open.pop_back();
            open.back().inner = std::max(open.back().inner, depth);
        }
        Bracket& bracket = open.back();
        if (token == ";" || token == "}" || (token == "," && bracket.isList))
            bracket.endPart(at + 1 < tokens.size() && tokens[at + 1] == "else");
        else if (const Binding binding = bindingOf(token, before); binding != NoOperator)
            bracket.add(binding);
        if (bracket.depth() > maxTreeDepth)
            failAt(token.place,
                   fmt::format("operators and blocks are over {} deep; split the statement", maxTreeDepth));

        const bool calls = token == "(" && isValueEnd(before) && !isControlWord(before) && before != "return" &&
                           before != "else" && before != ")" && before != "}";
        if (opens(token)) open.push_back({.isList = calls || (token == "{" && (before == "=" || bracket.isList))});
    }
}

void checkCodeSize(const Outline& outline, const FailAt& failAt) {
    const Inliner inliner(outline, failAt);
    checkPlainLengths(outline, failAt);
}

void checkVariableSizes(const Module& module, const Outline& outline, const FailAt& failAt) {
    std::map<Module::Id, double> structs;
    const auto numbersIn = [&](Module::Id type) {
        const Module::Shape shape = module.shapeOf(type);
        double count = structs.contains(shape.inner) ? structs[shape.inner] : double(shape.columns * shape.rows);
        for (const std::uint32_t length : shape.lengths) count *= std::max(length, 1U);
        return count;
    };
    for (const auto& [op, operands] : module.instructions()) {
        if (op == spv::OpTypeStruct)
            for (const Module::Id member : operands.subspan(1)) structs[operands[0]] += numbersIn(member);
        if (op != spv::OpVariable || operands[2] == spv::StorageClassUniform ||
            operands[2] == spv::StorageClassStorageBuffer || operands[2] == spv::StorageClassUniformConstant ||
            operands[2] == spv::StorageClassPushConstant)
            continue;
        if (numbersIn(module.typeOf(operands[1])) > maxVariableNumbers)
            failAt(outline.placeOf(module.name(operands[1])), tooManyNumbers(module.name(operands[1])));
    }
}

}  // namespace corsac::glsl
