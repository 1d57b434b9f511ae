#include "glsl/samplers.hpp"

#include "frame/limits.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace corsac::glsl {

namespace {

std::size_t slicedSamplersOf(const draw::Program& program) {
    return std::ranges::count_if(program.uniforms,
                                 [](const auto& entry) { return entry.second.offset >= draw::firstSlotOffset; });
}

}  // namespace

bool mayNameSamplers(std::string_view text) {
    return std::ranges::any_of(std::array{"#include", "sampler2DArray", "samplerCube", "sampler3D", "sampler2DShadow"},
                               [&](const char* word) { return text.find(word) != std::string_view::npos; });
}

bool readSampler(const Unit& unit, const Module& module, Module::Id variable, draw::Program& program) {
    const Module::Instruction& type = module.definition(module.typeOf(variable));
    if (type.op != spv::OpTypeSampledImage) return false;
    const std::span<const std::uint32_t> image = module.definition(type.operands[1]).operands;
    const std::uint32_t dimensions = image[2];
    const bool isArray = image[4], isMultisampled = image[5];
    const TextureKind kind = isArray ? dimensions == spv::Dim2D ? TextureKind::Array : TextureKind::Image
                             : dimensions == spv::DimCube ? TextureKind::Cube
                             : dimensions == spv::Dim3D   ? TextureKind::Volume
                                                          : TextureKind::Image;
    const std::string name(module.name(variable));
    const Outline::Variable* declared = unit.outline().find("", name);
    if (kind == TextureKind::Image || isMultisampled || module.definition(image[1]).op != spv::OpTypeFloat ||
        !declared || holds(declared->type, "layout"))
        return false;
    // reserveSlots refuses one too many.
    const std::size_t slot =
        draw::maxShaderTextures - 1 - std::min(slicedSamplersOf(program), draw::maxShaderTextures - 1);
    program.uniforms[name] = {.scalar = draw::Uniform::Scalar::Texture,
                              .offset = draw::firstSlotOffset + draw::uint(slot),
                              .textureKind = kind};
    return true;
}

void reserveSlots(const Unit& unit, draw::Program& program) {
    std::size_t count = 0;
    for (const auto& [name, uniform] : program.uniforms)
        if (uniform.scalar == draw::Uniform::Scalar::Texture && ++count > draw::maxShaderTextures)
            unit.failAt(
                unit.outline().placeOf(name),
                fmt::format("{} is over the limit of {} textures; join some into one", name, draw::maxShaderTextures));
    const std::size_t taken = slicedSamplersOf(program);
    if (taken == 0) return;
    program.macros += "#define EACH_SLOT(apply)";
    for (std::size_t slot = 1; slot + taken <= draw::maxShaderTextures; ++slot)
        program.macros += fmt::format(" apply({})", slot);
    program.macros += "\n";
}

// glslang gives a sampler that has no layout set 0 and binding 0.
void bindSamplers(draw::Spirv& words, const draw::Program& program) {
    if (slicedSamplersOf(program) == 0) return;
    constexpr std::uint32_t shaderSet = 2, firstSlotBinding = 1;
    const Module module(words);
    for (const auto& [op, operands] : module.instructions()) {
        if (op != spv::OpDecorate ||
            (operands[1] != spv::DecorationDescriptorSet && operands[1] != spv::DecorationBinding))
            continue;
        const auto found = program.uniforms.find(module.name(operands[0]));
        if (found == program.uniforms.end() || found->second.offset < draw::firstSlotOffset) continue;
        words[&operands[2] - words.data()] = operands[1] == spv::DecorationDescriptorSet
                                                 ? shaderSet
                                                 : firstSlotBinding + found->second.offset - draw::firstSlotOffset;
    }
}

}  // namespace corsac::glsl
