#include "glsl/module.hpp"

namespace corsac::glsl {

Module::Module(std::span<const std::uint32_t> words) {
    constexpr std::size_t headerWords = 5, idBound = 3;
    definitions_.resize(words[idBound]);
    for (words = words.subspan(headerWords); !words.empty(); words = words.subspan(words[0] >> spv::WordCountShift)) {
        const auto op = static_cast<spv::Op>(words[0] & spv::OpCodeMask);
        const auto operands = words.subspan(1, (words[0] >> spv::WordCountShift) - 1);
        const auto textAt = [&](std::size_t index) { return reinterpret_cast<const char*>(&operands[index]); };
        instructions_.push_back({op, operands});
        if (op == spv::OpName) names_[{operands[0], whole}] = textAt(1);
        if (op == spv::OpMemberName) names_[{operands[0], operands[1]}] = textAt(2);
        if (op >= spv::OpTypeVoid && op <= spv::OpTypePointer) definitions_[operands[0]] = {op, operands};
        if ((op >= spv::OpConstantTrue && op <= spv::OpConstantComposite) || op == spv::OpVariable ||
            op == spv::OpFunctionParameter)
            definitions_[operands[1]] = {op, operands};
    }
}

std::span<const Module::Id> Module::Instruction::pointers() const {
    switch (op) {
    case spv::OpStore: return operands.first(1);
    case spv::OpLoad:
    case spv::OpAccessChain: return operands.subspan(2, 1);
    case spv::OpFunctionCall: return operands.subspan(3);
    case spv::OpExtInst: return operands.subspan(4);
    default: return {};
    }
}

std::string_view Module::memberName(Id type, std::uint32_t member) const {
    const auto found = names_.find({type, member});
    return found == names_.end() ? "" : found->second;
}

Module::Shape Module::shapeOf(Id type) const {
    Shape shape;
    for (;; type = definition(type).operands[1]) {
        const Instruction& layer = definition(type);
        if (layer.op == spv::OpTypeArray) {
            const Instruction& length = definition(layer.operands[2]);
            shape.lengths.push_back(length.op == spv::OpConstant ? length.operands[2] : 0);
        } else if (layer.op == spv::OpTypeRuntimeArray) {
            shape.lengths.push_back(0);
        } else if (layer.op == spv::OpTypeMatrix) {
            shape.columns = layer.operands[2];
        } else if (layer.op == spv::OpTypeVector) {
            shape.rows = layer.operands[2];
        } else {
            shape.inner = type;
            return shape;
        }
    }
}

std::span<const Module::Id> Module::membersOf(Id type) const {
    return definition(type).op == spv::OpTypeStruct ? definition(type).operands.subspan(1) : std::span<const Id>();
}

}  // namespace corsac::glsl
