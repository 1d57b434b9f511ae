#include "frame/shader.hpp"

#include "base/fail.hpp"
#include "frame/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

namespace corsac::draw {

namespace {

using Scalar = Uniform::Scalar;

std::string typeName(const Uniform& uniform) {
    constexpr std::array scalars{"float", "int", "uint", "bool", "sampler2D"};
    constexpr std::array prefixes{"", "i", "u", "b", ""};
    const auto scalar = static_cast<std::size_t>(uniform.scalar);
    std::string name = scalars[scalar];
    if (uniform.rows > 1) name = fmt::format("{}vec{}", prefixes[scalar], uniform.rows);
    if (uniform.columns > 1) name = fmt::format("mat{}", uniform.columns);
    if (uniform.columns > 1 && uniform.columns != uniform.rows) name += fmt::format("x{}", uniform.rows);
    return uniform.elements > 1 ? fmt::format("{}[{}]", name, uniform.elements) : name;
}

template <class Whole>
bool fits(double number) {
    return number == std::floor(number) && number >= std::numeric_limits<Whole>::min() &&
           number <= std::numeric_limits<Whole>::max();
}

bool fits(Scalar scalar, double number) {
    return scalar == Scalar::Int    ? fits<std::int32_t>(number)
           : scalar == Scalar::Uint ? fits<uint>(number)
                                    : usable(number);
}

uint wordOf(Scalar scalar, double number) {
    if (scalar == Scalar::Float) return std::bit_cast<uint>(static_cast<float>(number));
    return scalar == Scalar::Bool ? number != 0 : static_cast<uint>(static_cast<std::int64_t>(number));
}

}  // namespace

ShaderState& requireLive(const char* call, ShaderState* shader) {
    if (!shader) fail("{}: the shader is empty; get one from Assets", call);
    if (!shader->program)
        fail("{}: the {} '{}' was released; load it again, or release it later", call, shader->noun(), shader->path);
    return *shader;
}

const Uniform& ShaderState::uniform(std::string_view name) const {
    if (const auto found = program->uniforms.find(name); found != program->uniforms.end()) return found->second;
    std::string names;
    for (const auto& [other, unused] : program->uniforms) names += (names.empty() ? "; it has " : ", ") + other;
    fail("shader:set: '{}' has no uniform \"{}\"{}", path, name, names.empty() ? "; declare one in it" : names);
}

std::span<const std::byte> ShaderState::set(std::string_view name, std::span<const double> numbers) {
    const Uniform& to = uniform(name);
    if (to.scalar == Scalar::Texture)
        fail("shader:set: {} is a {}; pass a texture", name, samplerTypeOf(to.textureKind));
    const std::size_t each = std::size_t{to.rows} * to.columns;
    if (numbers.size() != each && (numbers.empty() || numbers.size() % each || numbers.size() > each * to.elements))
        fail("shader:set: {} has the type {}, and the value has {} number{}; pass {}{}", name, typeName(to),
             numbers.size(), numbers.size() == 1 ? "" : "s", each, to.elements > 1 ? " for each element" : "");
    for (const double number : numbers)
        if (!fits(to.scalar, number))
            fail("shader:set: {} has the type {}, and the value holds {}; pass {}", name, typeName(to), number,
                 to.scalar == Scalar::Int || to.scalar == Scalar::Uint ? "whole numbers that fit it"
                                                                       : "finite numbers");
    const Scalar scalar = to.scalar;
    const uint rows = to.rows;
    std::byte *const start = &values[to.offset], *at = start;
    uint changes = 0, row = 0;
    for (const double number : numbers) {
        if (row == rows) at += 16 - 4 * std::exchange(row, 0);
        const uint word = wordOf(scalar, number);
        changes |= load<uint>(at) ^ word;
        std::memcpy(at, &word, sizeof word);
        at += sizeof word, ++row;
    }
    if (!changes) return {};
    usedIn = 0;
    return {start, at};
}

bool ShaderState::set(std::string_view name, const std::shared_ptr<Image>& image) {
    const Uniform& to = uniform(name);
    if (to.scalar != Scalar::Texture)
        fail("shader:set: {} has the type {}; pass numbers, not a texture", name, typeName(to));
    if (const TextureKind kind = image->surface->storage->kind; kind != to.textureKind)
        fail("shader:set: {} is a {}, and {} is for a {}; declare it so, or give the texture that kind", name,
             samplerTypeOf(to.textureKind), describe(*image->surface), samplerTypeOf(kind));
    if (std::exchange(textures[to.offset], image) == image) return false;
    usedIn = 0;
    return true;
}

bool ShaderState::setFeature(std::string_view name, bool on) {
    const std::vector<std::string>& names = program->features;
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        fail("material:setFeature: '{}' has no feature \"{}\"; {}{}", path, name,
             names.empty() ? "list it in the option `features`" : "it has ", fmt::join(names, ", "));
    const uint bit = 1U << (found - names.begin());
    if (bool(material->features & bit) == on) return false;
    const auto changed = std::make_shared<Material>(*material);
    changed->features ^= bit;
    material = changed;
    usedIn = 0;
    return true;
}

void ShaderState::requireDrawable(const Storage* target) const {
    const char* clear = material ? "clearMaterial" : "clearShader";
    if (!program)
        fail("draw: the {} '{}' is selected, but was released; call {} or select another", noun(), path, clear);
    for (const auto& [offset, image] : textures) {
        const Surface& surface = *image->surface;
        if (!surface.storage)
            fail("draw: the {} '{}' reads {}, which was released; set another", noun(), path, describe(surface));
        if (surface.storage.get() == target)
            fail("draw: the {} '{}' reads {}, which this view draws into; call {}, or use a second canvas", noun(),
                 path, describe(surface), clear);
    }
}

Shading ShaderState::snapshot(std::vector<std::byte>& bytes) const {
    Shading shading{program, material, options, static_cast<uint>(bytes.size())};
    bytes.insert(bytes.end(), values.begin(), values.end());
    for (const auto& [offset, image] : textures) {
        Storage& storage = *image->surface->storage;
        if (offset >= firstSlotOffset) {
            shading.own.at(offset - firstSlotOffset) = &storage;
            continue;
        }
        Paint paint = paintOf(*image, storage, {}, false);
        if (storage.isStraight) paint.info = (paint.info & ~paintLargeTile) | paintPremultiplied;
        SamplerRecord record{.uv = paint.uv, .info = paint.info, .bandRows = paint.bandRows};
        std::ranges::copy(paint.region, record.region.begin());
        if (image->surface->isCanvas) record.info &= ~paintPremultiplied;
        if (storage.own) {
            shading.own[shading.ownCount++] = &storage;
            record.slot = shading.ownCount;
        }
        shading.uses |=
            usesOf(paint, *image->surface) & (useOwnTexture | useAtlas | useNearest | useRepeats | useManyTaps);
        std::memcpy(&bytes[shading.firstByte + offset], &record, sizeof record);
    }
    return shading;
}

}  // namespace corsac::draw
