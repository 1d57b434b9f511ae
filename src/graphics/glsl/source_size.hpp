#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::glsl {

// Estimates what a shader's files come to once their macros and structs are written out, before glslang does that with
// no limit on memory or stack. It takes every branch of an #if, and does not follow names that ## makes.
class SourceSize {
public:
    // Takes a file whose lines end in \n, and which outlives this. Gives what the files so far are over, and a remedy.
    std::optional<std::string> add(std::string_view text);

private:
    using Tokens = std::vector<std::string_view>;

    struct Definition {
        Tokens parameters, body;
    };
    struct Cost {
        double tokens = 0;
        double copies = 1;  // of its most used argument
        bool endsStatement = false;
    };

    void readDirective(const Tokens& line);
    void readStructs(const Tokens& tokens);
    Cost costOf(std::string_view name, int depth);
    Cost measure(const Definition& definition, int depth);

    std::multimap<std::string_view, Definition> definitions_;
    std::map<std::string_view, Cost> costs_;
    std::vector<Definition> conditions_;
    Definition code_;
    bool tooDeep_ = false, hasLongStatement_ = false;
};

}  // namespace corsac::glsl
