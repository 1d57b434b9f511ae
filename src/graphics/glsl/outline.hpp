#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::glsl {

// `file` is the name that glslang was given for the text.
struct Place {
    std::string_view file;
    int line = 0;
};

// The functions and declarations of a shader that glslang has accepted, with their places. It tells what SPIR-V does
// not, and glslang's syntax tree is not part of its public interface.
class Outline {
public:
    struct Token {
        std::string_view text;
        Place place;

        bool operator==(std::string_view other) const { return text == other; }
        bool isWord() const;
    };
    using Tokens = std::span<const Token>;

    struct Function {
        Token name;
        Tokens parameters, body;

        bool takesOnly(std::string_view type) const;
    };

    struct Variable {
        Token name;
        std::string_view owner;   // the struct, block or function that it is in
        Tokens type;              // with its qualifiers
        Tokens declarator;        // its name, its lengths and its initial value
        bool isInBuffer = false;  // it is a uniform, or part of a block
    };

    // Takes preprocessed text. Lines before its first #line are in `file`, which must outlast this.
    Outline(std::string text, std::string_view file);
    // It takes any text, unlike the constructor. They point into `text` and `file`.
    static std::vector<Token> tokensOf(std::string_view text, std::string_view file);
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;

    std::string_view text() const { return text_; }
    Tokens tokens() const { return tokens_; }
    std::span<const Function> functions() const { return functions_; }
    // Not those that parentheses declare.
    std::span<const Variable> variables() const { return variables_; }

    // It is null if there is none.
    const Variable* find(std::string_view owner, std::string_view name) const;
    // Where a variable or a block of that name is declared.
    Place placeOf(std::string_view word) const;

private:
    void readScope(Tokens tokens, std::string_view owner, bool isInBuffer);
    void readVariables(Tokens statement, std::string_view owner, bool isInBuffer);

    const std::string text_;
    std::vector<Token> tokens_;
    std::vector<Function> functions_;
    std::vector<Variable> variables_;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> indices_;
};

bool opens(const Outline::Token& token);
bool closes(const Outline::Token& token);

// The index of what closes the bracket of any kind at `open`.
std::size_t closerOf(Outline::Tokens tokens, std::size_t open);

bool holds(Outline::Tokens tokens, std::string_view text);

}  // namespace corsac::glsl
