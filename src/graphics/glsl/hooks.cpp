#include "glsl/hooks.hpp"

#include "base/spelling.hpp"

#include <fmt/core.h>

#include <set>

namespace corsac::glsl {

namespace {

struct FunctionFinder : glslang::TIntermTraverser {
    bool visitAggregate(glslang::TVisit /*visit*/, glslang::TIntermAggregate* node) override {
        if (node->getOp() == glslang::EOpFunction) defined.push_back(node);
        if (node->getOp() == glslang::EOpFunctionCall) called.emplace(node->getName());
        return true;
    }

    std::vector<glslang::TIntermAggregate*> defined;
    std::set<std::string_view> called;
};

}  // namespace

void refuseNearMisses(const Unit& unit, std::string_view name, std::string_view type) {
    FunctionFinder finder;
    unit.tree().traverse(&finder);
    for (const glslang::TIntermAggregate* function : finder.defined) {
        // glslang's name for a function is followed by its parameters' types, each with a semicolon.
        const std::string_view mangled = function->getName(), own = mangled.substr(0, mangled.find('('));
        const bool takesOnlyType = mangled.substr(own.size()).starts_with(fmt::format("(struct-{}-", type)) &&
                                   mangled.find(';') + 1 == mangled.size();
        // An included file may have helpers that go unused, so the likeness must be close.
        if (takesOnlyType && !finder.called.contains(mangled) && own.size() <= 2 * name.size() &&
            remoteness(own, name) <= 0.5)
            unit.failAt(function->getLoc(), fmt::format("nothing calls {}; did you mean \"{}\"?", own, name));
    }
}

}  // namespace corsac::glsl
