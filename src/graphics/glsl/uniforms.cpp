// glslang's reflection misplaces arrays inside arrays of structs, and its sizes overflow, so the std140 rules are here.

#include "glsl/uniforms.hpp"

#include "base/fail.hpp"
#include "frame/limits.hpp"

#include <algorithm>

namespace corsac::glsl {

namespace {

using Scalar = draw::Uniform::Scalar;

constexpr std::uint64_t rowBytes = 16;

// SPIR-V does not keep these three facts: there, a bool in a block is a uint, and every array has a length.
bool isBool(const Outline::Variable& variable) {
    if (holds(variable.type, "struct")) return false;
    return std::ranges::any_of(std::array{"bool", "bvec2", "bvec3", "bvec4"},
                               [&](const char* type) { return holds(variable.type, type); });
}

bool hasLayout(const Outline::Variable& variable) {
    const auto layout = std::find(variable.type.begin(), variable.type.end(), "layout");
    const Outline::Tokens given(layout, std::find(layout, variable.type.end(), ")"));
    return std::ranges::any_of(std::array{"offset", "align", "std140", "std430", "scalar", "row_major"},
                               [&](const char* word) { return holds(given, word); });
}

bool hasEmptyBrackets(const Outline::Variable& variable) {
    return std::ranges::any_of(std::array{variable.type, variable.declarator}, [](Outline::Tokens tokens) {
        return std::adjacent_find(tokens.begin(), tokens.end(), [](const auto& first, const auto& second) {
                   return first == "[" && second == "]";
               }) != tokens.end();
    });
}

}  // namespace

void UniformLayout::addMembers(Module::Id type, const std::string& prefix) {
    align(rowBytes);
    for (std::uint32_t index = 0; index < module_.membersOf(type).size(); ++index) addMember(type, index, prefix);
    align(rowBytes);
}

void UniformLayout::addMember(Module::Id type, std::uint32_t index, const std::string& prefix) {
    const std::string_view own = module_.memberName(type, index);
    const Outline::Variable* declared = outline_.find(prefix.empty() ? "" : module_.name(type), own);
    const std::string name = std::string(prefix).append(own);
    if (declared && prefix.empty()) line_ = declared->name.place;
    const Outline::Variable& written = declared ? *declared : Outline::Variable();
    if (hasLayout(written)) failAt_(line_, name + " has a layout; declare it plainly");
    const Module::Shape shape = module_.shapeOf(module_.membersOf(type)[index]);
    if (hasEmptyBrackets(written) || std::ranges::count(shape.lengths, 0U))
        failAt_(line_, name + " has no length; write one between its brackets");
    add(shape, shape.lengths, isBool(written), name);
}

void UniformLayout::add(const Module::Shape& shape, std::span<const std::uint32_t> lengths, bool isBool,
                        const std::string& name) {
    const bool isStruct = !module_.membersOf(shape.inner).empty();
    if (lengths.size() > (isStruct ? 0 : 1)) {
        for (std::uint32_t i = 0; i < lengths[0]; ++i)
            add(shape, lengths.subspan(1), isBool, fmt::format("{}[{}]", name, i));
    } else if (!isStruct) {
        addNumbers(shape, lengths, isBool ? Scalar::Bool : scalarOf(shape.inner, name), name);
    } else if (module_.name(shape.inner) == "Sampler2D") {
        addTexture(name);
    } else {
        addMembers(shape.inner, name + ".");
    }
}

void UniformLayout::addNumbers(const Module::Shape& shape, std::span<const std::uint32_t> length, Scalar scalar,
                               const std::string& name) {
    draw::Uniform uniform{
        .scalar = scalar, .rows = shape.rows, .columns = shape.columns, .elements = length.empty() ? 1 : length[0]};
    const std::uint64_t vectorBytes = std::uint64_t{4} * uniform.rows;
    uniform.offset = !length.empty() || shape.columns > 1
                         ? take(rowBytes, rowBytes * uniform.columns * uniform.elements)
                         : take(uniform.rows == 3 ? rowBytes : vectorBytes, vectorBytes);
    uniforms.emplace_back(name, uniform);
}

void UniformLayout::addTexture(const std::string& name) {
    if (++textures_ > draw::maxShaderTextures)
        failAt_(line_,
                fmt::format("{} is over the limit of {} textures; join some into one", name, draw::maxShaderTextures));
    uniforms.emplace_back(
        name, draw::Uniform{.scalar = Scalar::Texture, .offset = take(rowBytes, sizeof(draw::SamplerRecord))});
    align(rowBytes);
}

Scalar UniformLayout::scalarOf(Module::Id type, const std::string& name) const {
    const Module::Instruction& number = module_.definition(type);
    if ((number.op != spv::OpTypeFloat && number.op != spv::OpTypeInt) || number.operands[1] != 32)
        failAt_(line_, name + " has a type that some devices lack; use 32-bit numbers");
    return number.op == spv::OpTypeFloat ? Scalar::Float : number.operands[2] ? Scalar::Int : Scalar::Uint;
}

draw::uint UniformLayout::take(std::uint64_t step, std::uint64_t size) {
    align(step);
    end += size;
    if (end > limit_)
        failAt_(line_, fmt::format("its uniforms take {} bytes, over the limit of {}; keep large tables in a texture",
                                   end, limit_));
    return static_cast<draw::uint>(end - size);
}

}  // namespace corsac::glsl
