#include "glsl/attributes.hpp"

#include "frame/vertex_format.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace corsac::glsl {

namespace {

class Binder : public glslang::TIntermTraverser {
public:
    Binder(const Unit& unit, const draw::Program& program) : unit_(unit), attributes_(program.attributes) {}

    void visitSymbol(glslang::TIntermSymbol* symbol) override {
        const auto found = std::ranges::find(attributes_, std::string_view(symbol->getName()), &gfx::Variable::name);
        if (found == attributes_.end()) return;
        glslang::TQualifier& qualifier = symbol->getQualifier();
        if (qualifier.storage == glslang::EvqVaryingIn) qualifier.layoutLocation = found->location;
        const glslang::TIntermAggregate* parent = getParentNode()->getAsAggregate();
        if (qualifier.storage == glslang::EvqGlobal && !(parent && parent->getOp() == glslang::EOpLinkerObjects))
            unit_.failAt(symbol->getLoc(),
                         found->name + " is an attribute, which only vertex can read; pass it to surface in `data`");
    }

private:
    const Unit& unit_;
    std::span<const gfx::Variable> attributes_;
};

}  // namespace

void readAttribute(const Unit& unit, const glslang::TIntermSymbol& symbol, draw::Program& program) {
    const glslang::TType& type = symbol.getType();
    const glslang::TBasicType basic = type.getBasicType();
    const std::string name(symbol.getName());
    if (type.isArray() || type.isMatrix() || type.getQualifier().hasLayout() ||
        (basic != glslang::EbtFloat && basic != glslang::EbtInt && basic != glslang::EbtUint))
        unit.failAt(symbol.getLoc(), name + " cannot be an attribute; declare a number or a vector, with no layout");
    const int location = int(draw::firstOwnAttribute + program.attributes.size());
    if (location == gfx::maxAttributes)
        unit.failAt(symbol.getLoc(), fmt::format("{} is over the limit of {} attributes; join some into vectors", name,
                                                 program.attributes.size()));
    program.attributes.push_back({name, location,
                                  basic == glslang::EbtFloat ? gfx::Scalar::Float
                                  : basic == glslang::EbtInt ? gfx::Scalar::Int
                                                             : gfx::Scalar::Uint,
                                  type.getVectorSize()});
}

void bindAttributes(const Unit& unit, const draw::Program& program) {
    Binder binder(unit, program);
    if (!program.attributes.empty()) unit.tree().traverse(&binder);
}

}  // namespace corsac::glsl
