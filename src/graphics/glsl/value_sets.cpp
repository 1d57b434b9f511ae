// GLSL has no way to say this about uniforms that a game declares plainly, so it is done to glslang's SPIR-V. There,
// every read of a uniform starts with an access chain from the block's variable.

#include "glsl/value_sets.hpp"

#include "glsl/module.hpp"

namespace corsac::glsl {

using std::uint32_t;

namespace {

using Words = std::span<const uint32_t>;

constexpr std::size_t spirvHeaderWords = 5, idBoundWord = 3;

// What the change refers to. The first three are 0 if the stage has no such block.
struct BlockIds {
    Module::Id block = 0, pointer = 0, variable = 0;
    Module::Id index = 0, indexType = 0;
};

BlockIds findIds(const Module& module) {
    BlockIds ids;
    for (const auto& [op, operands] : module.instructions()) {
        if (op != spv::OpVariable) continue;
        const Module::Id variable = operands[1], type = module.typeOf(variable);
        if (module.name(variable) == "corsac_valueSet") ids.index = variable, ids.indexType = type;
        if (module.name(type) == plainUniformBlock)
            ids.block = type, ids.pointer = operands[0], ids.variable = variable;
    }
    return ids;
}

}  // namespace

draw::Spirv withValueSets(Words stage, uint32_t blockBytes, uint32_t count) {
    const Module module(stage);
    const BlockIds ids = findIds(module);
    draw::Spirv out(stage.begin(), stage.begin() + spirvHeaderWords);
    const auto add = [&](spv::Op op, std::initializer_list<uint32_t> first, Words rest = {}) {
        out.push_back(uint32_t(1 + first.size() + rest.size()) << spv::WordCountShift | op);
        out.insert(out.end(), first);
        out.insert(out.end(), rest.begin(), rest.end());
    };
    uint32_t nextId = stage[idBoundWord];
    const uint32_t zero = nextId++, length = nextId++, array = nextId++, wrapper = nextId++;
    for (const auto& [op, operands] : module.instructions()) {
        if (op == spv::OpDecorate && operands[0] == ids.block && operands[1] == spv::DecorationBlock) {
            add(op, {wrapper, spv::DecorationBlock});
            add(op, {array, spv::DecorationArrayStride, blockBytes});
            add(spv::OpMemberDecorate, {wrapper, 0, spv::DecorationOffset, 0});
        } else if (op == spv::OpTypePointer && operands[0] == ids.pointer) {
            add(spv::OpConstant, {ids.indexType, zero, 0});
            add(spv::OpConstant, {ids.indexType, length, count});
            add(spv::OpTypeArray, {array, ids.block, length});
            add(spv::OpTypeStruct, {wrapper, array});
            add(op, {ids.pointer, operands[1], wrapper});
        } else if (op == spv::OpAccessChain && operands[2] == ids.variable) {
            const uint32_t element = nextId++;
            add(spv::OpLoad, {ids.indexType, element, ids.index});
            add(op, {operands[0], operands[1], ids.variable, zero, element}, operands.subspan(3));
        } else {
            add(op, {}, operands);
        }
    }
    out[idBoundWord] = nextId;
    return out;
}

}  // namespace corsac::glsl
