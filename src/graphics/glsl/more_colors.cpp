#include "glsl/more_colors.hpp"

#include <fmt/core.h>

#include <set>

namespace corsac::glsl {

namespace {

constexpr int canvases = 8;
constexpr std::string_view macroStart = "#define EACH_MORE_COLOR(apply)";

std::string fieldOf(int location) { return fmt::format("color{}", location + 1); }

bool namesAField(Outline::Tokens tokens) {
    for (std::size_t at = 1; at < tokens.size(); ++at)
        for (int location = 1; tokens[at - 1] == "." && location < canvases; ++location)
            if (tokens[at].text.starts_with("color") && tokens[at] == fieldOf(location)) return true;
    return false;
}

// A struct of the game's own may have fields of the same names, which only the types tell apart.
std::set<std::string_view> fieldsUsedIn(const Module& module) {
    std::set<std::string_view> fields;
    for (const auto& [op, operands] : module.instructions()) {
        if (op != spv::OpAccessChain || module.definition(operands[2]).op == spv::OpNop) continue;
        Module::Id type = module.typeOf(operands[2]);
        for (const Module::Id index : operands.subspan(3)) {
            const std::span<const Module::Id> members = module.membersOf(type);
            const std::uint32_t member = members.empty() ? 0 : module.definition(index).operands[2];
            if (module.name(type) == "Surface") fields.insert(module.memberName(type, member));
            type = members.empty() ? module.definition(type).operands[1] : members[member];
        }
    }
    return fields;
}

}  // namespace

void readMoreColors(const Outline& outline, draw::Program& program) {
    std::string macro(macroStart);
    if (program.hasSurface && namesAField(outline.tokens())) {
        draw::Program plain = program;
        plain.macros += macro + "\n";
        const draw::Spirv words = Unit(plain, "surface.frag").spirv();
        const std::set<std::string_view> fields = fieldsUsedIn(Module(words));
        for (int location = 1; location < canvases; ++location) {
            if (!fields.contains(fieldOf(location))) continue;
            macro += fmt::format(" apply({}, {})", fieldOf(location), location);
            program.moreColors |= 1U << location;
        }
    }
    program.macros += macro + "\n";
}

}  // namespace corsac::glsl
