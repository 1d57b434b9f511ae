#include "glsl/attributes.hpp"

#include "frame/vertex_format.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace corsac::glsl {

namespace {

// `function` is glslang's name for it, which goes on with its parameters' types.
[[noreturn]] void refuseUse(const Unit& unit, std::string_view function, const std::string& name) {
    Place place = unit.outline().placeOf(name);
    for (const Outline::Function& user : unit.outline().functions()) {
        const auto use = std::find(user.body.begin(), user.body.end(), name);
        if (user.name == function.substr(0, function.find('(')) && use != user.body.end()) place = use->place;
    }
    unit.failAt(place, name + " is an attribute, which only vertex can read; pass it to surface in `data`");
}

}  // namespace

void readAttribute(const Unit& unit, const Module& module, Module::Id variable, draw::Program& program) {
    const std::string name(module.name(variable));
    const Module::Shape shape = module.shapeOf(module.typeOf(variable));
    const Module::Instruction& number = module.definition(shape.inner);
    const Outline::Variable* declared = unit.outline().find("", name);
    const bool isFloat = number.op == spv::OpTypeFloat;
    if (!declared || holds(declared->type, "layout") || !shape.lengths.empty() || shape.columns > 1 ||
        (!isFloat && number.op != spv::OpTypeInt) || number.operands[1] != 32)
        unit.failAt(unit.outline().placeOf(name),
                    name + " cannot be an attribute; declare a number or a vector, with no layout");
    const int location = int(draw::firstOwnAttribute + program.attributes.size());
    if (location == gfx::maxAttributes)
        unit.failAt(declared->name.place, fmt::format("{} is over the limit of {} attributes; join some into vectors",
                                                      name, program.attributes.size()));
    program.attributes.push_back({name, location,
                                  isFloat              ? gfx::Scalar::Float
                                  : number.operands[2] ? gfx::Scalar::Int
                                                       : gfx::Scalar::Uint,
                                  int(shape.rows)});
}

draw::Spirv bindAttributes(const Unit& unit, std::span<const std::uint32_t> words, const draw::Program& program) {
    const Module module(words);
    std::vector<std::uint32_t> decorations;
    std::map<Module::Id, const gfx::Variable*> unreadable;
    const std::uint32_t* firstType = nullptr;
    Module::Id function = 0;
    for (const Module::Instruction& instruction : module.instructions()) {
        const auto& [op, operands] = instruction;
        if (!firstType && op >= spv::OpTypeVoid && op <= spv::OpTypePointer) firstType = operands.data() - 1;
        if (op == spv::OpFunction) function = operands[1];
        for (const Module::Id pointer : instruction.pointers())
            if (unreadable.contains(pointer)) refuseUse(unit, module.name(function), unreadable[pointer]->name);
        if (op != spv::OpVariable) continue;

        const auto found = std::ranges::find(program.attributes, module.name(operands[1]), &gfx::Variable::name);
        if (found == program.attributes.end()) continue;
        if (operands[2] == spv::StorageClassPrivate) unreadable[operands[1]] = &*found;
        if (operands[2] == spv::StorageClassInput)
            decorations.insert(decorations.end(), {4U << spv::WordCountShift | spv::OpDecorate, operands[1],
                                                   spv::DecorationLocation, std::uint32_t(found->location)});
    }
    // Decorations come just before the types.
    draw::Spirv bound(words.begin(), words.end());
    bound.insert(bound.begin() + (firstType - words.data()), decorations.begin(), decorations.end());
    return bound;
}

}  // namespace corsac::glsl
