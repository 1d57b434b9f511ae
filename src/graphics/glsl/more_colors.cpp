#include "glsl/more_colors.hpp"

#include <fmt/core.h>

#include <set>

namespace corsac::glsl {

namespace {

struct FieldFinder : glslang::TIntermTraverser {
    bool visitBinary(glslang::TVisit /*visit*/, glslang::TIntermBinary* node) override {
        const glslang::TType& type = node->getLeft()->getType();
        if (node->getOp() != glslang::EOpIndexDirectStruct || type.getTypeName() != "Surface") return true;
        const int index = node->getRight()->getAsConstantUnion()->getConstArray()[0].getIConst();
        fields.emplace((*type.getStruct())[index].type->getFieldName());
        return true;
    }

    std::set<std::string, std::less<>> fields;
};

}  // namespace

void readMoreColors(const Unit& unit, draw::Program& program) {
    FieldFinder finder;
    unit.tree().traverse(&finder);
    program.macros += "#define EACH_MORE_COLOR(apply)";
    for (int location = 1; location < 8; ++location) {
        const std::string field = fmt::format("color{}", location + 1);
        if (!finder.fields.contains(field)) continue;
        program.macros += fmt::format(" apply({}, {})", field, location);
        program.moreColors |= 1U << location;
    }
    program.macros += "\n";
}

}  // namespace corsac::glsl
