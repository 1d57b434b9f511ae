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

std::string moreColorsMacro(const Unit& unit) {
    FieldFinder finder;
    unit.tree().traverse(&finder);
    std::string macro = "#define EACH_MORE_COLOR(apply)";
    for (int location = 1; location < 8; ++location)
        if (const std::string field = fmt::format("color{}", location + 1); finder.fields.contains(field))
            macro += fmt::format(" apply({}, {})", field, location);
    return macro + "\n";
}

}  // namespace corsac::glsl
