#pragma once

#include <glslang/SPIRV/spirv.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace corsac::glsl {

// The type into which glslang gathers the uniforms that are declared outside any block.
inline constexpr std::string_view plainUniformBlock = "gl_DefaultUniformBlock";

// A view of SPIR-V that glslang has just written, and so is known to be whole.
class Module {
public:
    using Id = std::uint32_t;

    struct Instruction {
        spv::Op op = spv::OpNop;
        std::span<const std::uint32_t> operands;

        // The operands that may be a variable. The others may be plain numbers, which look like ids.
        std::span<const Id> pointers() const;
    };

    // A type, as arrays of matrices or vectors of something else.
    struct Shape {
        std::vector<std::uint32_t> lengths;  // from the outermost; 0 if it is not a plain constant
        std::uint32_t columns = 1, rows = 1;
        Id inner = 0;
    };

    explicit Module(std::span<const std::uint32_t> words);

    std::span<const Instruction> instructions() const { return instructions_; }
    // Of a type, a constant, a variable or a parameter.
    const Instruction& definition(Id id) const { return definitions_.at(id); }
    std::string_view name(Id id) const { return memberName(id, whole); }
    std::string_view memberName(Id type, std::uint32_t member) const;

    // What a variable or a parameter points to.
    Id typeOf(Id variable) const { return definition(definition(variable).operands[0]).operands[2]; }
    Shape shapeOf(Id type) const;
    // It is empty unless the type is a struct.
    std::span<const Id> membersOf(Id type) const;

private:
    static constexpr std::uint32_t whole = ~0U;

    std::vector<Instruction> instructions_, definitions_;
    std::map<std::pair<Id, std::uint32_t>, std::string_view> names_;
};

}  // namespace corsac::glsl
