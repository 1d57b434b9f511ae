#include "api/material_values.hpp"

#include "api/assets_impl.hpp"
#include "base/fail.hpp"
#include "frame/colors.hpp"

#include <algorithm>
#include <variant>

namespace corsac {

namespace {

constexpr const char* setValueCall = "material:set";

using MapMember = std::optional<Texture> MaterialValues::*;

struct ValueField {
    std::string_view name;
    std::variant<double MaterialValues::*, std::optional<double> MaterialValues::*, bool MaterialValues::*,
                 Color MaterialValues::*, std::optional<Color> MaterialValues::*, Vec2 MaterialValues::*,
                 AlphaMode MaterialValues::*, MapMember>
        member;
};

constexpr std::array<ValueField, 18> valueFields{{{"color", &MaterialValues::color},
                                                  {"metallic", &MaterialValues::metallic},
                                                  {"roughness", &MaterialValues::roughness},
                                                  {"emission", &MaterialValues::emission},
                                                  {"emissionStrength", &MaterialValues::emissionStrength},
                                                  {"colorMap", &MaterialValues::colorMap},
                                                  {"normalMap", &MaterialValues::normalMap},
                                                  {"metallicRoughnessMap", &MaterialValues::metallicRoughnessMap},
                                                  {"occlusionMap", &MaterialValues::occlusionMap},
                                                  {"emissionMap", &MaterialValues::emissionMap},
                                                  {"normalScale", &MaterialValues::normalScale},
                                                  {"occlusionStrength", &MaterialValues::occlusionStrength},
                                                  {"uvScale", &MaterialValues::uvScale},
                                                  {"uvOffset", &MaterialValues::uvOffset},
                                                  {"alpha", &MaterialValues::alpha},
                                                  {"cutoff", &MaterialValues::cutoff},
                                                  {"unlit", &MaterialValues::unlit},
                                                  {"doubleSided", &MaterialValues::doubleSided}}};

void requireBetween(const char* call, const char* name, double value, double low, double high) {
    if (!(value >= low && value <= high)) fail("{}: {} is {:g}; pass {:g} to {:g}", call, name, value, low, high);
}

MaterialValues withDefaults(MaterialValues values) {
    const bool mapped = values.metallicRoughnessMap.has_value();
    values.metallic = values.metallic.value_or(mapped ? 1 : 0);
    values.roughness = values.roughness.value_or(mapped ? 1 : 0.6);
    values.emission = values.emission.value_or(values.emissionMap ? Color{1, 1, 1} : Color{0, 0, 0});
    return values;
}

const draw::Image* checkedMap(const char* call, const char* name, const std::optional<Texture>& map, bool mayBePart) {
    if (!map) return nullptr;
    const draw::Image& image = draw::requireLive(call, map->data().get());
    if (!mayBePart && (image.width != image.surface->width || image.height != image.surface->height))
        fail("{}: {} is a region of {}; pass a whole texture", call, name, describe(*image.surface));
    return &image;
}

draw::SurfaceValues::Alpha alphaOf(const MaterialValues& values) {
    using Alpha = draw::SurfaceValues::Alpha;
    if (values.alpha == AlphaMode::Opaque) return Alpha::Opaque;
    if (values.alpha == AlphaMode::Cutout) return Alpha::Mask;
    if (values.alpha == AlphaMode::Blend || values.color.a < 1) return Alpha::Blend;
    const draw::Surface* map = values.colorMap ? values.colorMap->data()->surface.get() : nullptr;
    return !map || map->opaque ? Alpha::Opaque : map->options.cutout ? Alpha::Mask : Alpha::Blend;
}

// `values` has its defaults.
draw::SurfaceValues checkedValues(const char* call, const MaterialValues& values) {
    const double metallic = values.metallic.value_or(0), roughness = values.roughness.value_or(0);
    const Color emission = values.emission.value_or(Color{});
    draw::requireUsable(call, "color", values.color);
    draw::requireClampedColor(call, "color", values.color);
    draw::requireLightColor(call, "emission", emission);
    requireBetween(call, "metallic", metallic, 0, 1);
    requireBetween(call, "roughness", roughness, 0, 1);
    requireBetween(call, "emissionStrength", values.emissionStrength, 0, api::mostEmission);
    requireBetween(call, "normalScale", values.normalScale, -api::mostNormalScale, api::mostNormalScale);
    requireBetween(call, "occlusionStrength", values.occlusionStrength, 0, 1);
    draw::requireNotNegative(call, "cutoff", values.cutoff);
    const Vec2 &scale = values.uvScale, &offset = values.uvOffset;
    for (const double factor : {scale.x, scale.y}) requireBetween(call, "uvScale", factor, -1e6, 1e6);
    draw::requireUsable(call, "uvOffset uvOffset", offset.x, offset.y);
    // Whole periods of any wrap are dropped, so that a texture that has scrolled far keeps its precision.
    const auto nearby = [](double shift) {
        return std::fabs(shift) > 64 ? std::fmod(shift, 2) + std::copysign(62, shift) : shift;
    };
    const Vec2 start{nearby(offset.x), nearby(offset.y)};
    // As for a lamp, what lies above 1 is a plain factor.
    const double factor = std::max({emission.r, emission.g, emission.b, 1.0});
    const auto channel = [&](double value) { return values.emissionStrength > 0 ? std::max(value / factor, 0.0) : 0; };
    return {.base = checkedMap(call, "colorMap", values.colorMap, true),
            .maps = {checkedMap(call, "emissionMap", values.emissionMap, true),
                     checkedMap(call, "normalMap", values.normalMap, false),
                     checkedMap(call, "metallicRoughnessMap", values.metallicRoughnessMap, false),
                     checkedMap(call, "occlusionMap", values.occlusionMap, false)},
            .rect = {start.x, start.y, start.x + scale.x, start.y + scale.y},
            .color = values.color,
            .emissive = {channel(emission.r), channel(emission.g), channel(emission.b)},
            .emissiveStrength = std::min(values.emissionStrength * factor, api::mostEmission),
            .metallic = metallic,
            .roughness = roughness,
            .normalScale = values.normalScale,
            .occlusionStrength = values.occlusionStrength,
            .alpha = alphaOf(values),
            .alphaIsAuto = values.alpha == AlphaMode::Auto,
            .cutoff = values.cutoff,
            .unlit = values.unlit,
            .doubleSided = values.doubleSided};
}

// It leaves the material as it was if it throws.
void assignValues(const char* call, draw::ShaderState& state, MaterialValues given) {
    MaterialValues values = withDefaults(std::move(given));
    draw::SurfaceValues drawn = checkedValues(call, values);
    if (!state.standard) {
        state.standard = std::make_shared<draw::StandardValues>();
        // Shapes that were drawn without them may not be repeated.
        if (const auto owner = std::static_pointer_cast<Draw::Impl>(state.owner.lock())) owner->shaderChanged(state);
    }
    drawn.placements = state.standard->drawn.placements;
    state.standard->given = std::move(values);
    state.standard->drawn = drawn;
}

MaterialValues valuesOf(const draw::ShaderState& state) {
    return state.standard ? state.standard->given : withDefaults({});
}

// Each of these gives what it takes if that was not given.
const char* fromNumbers(double& to, std::span<const double> numbers) {
    return numbers.size() == 1 ? (to = numbers[0], nullptr) : "one number";
}
const char* fromNumbers(bool& to, std::span<const double> numbers) {
    return numbers.size() == 1 ? (to = numbers[0] != 0, nullptr) : "true or false";
}
const char* fromNumbers(Vec2& to, std::span<const double> numbers) {
    return numbers.size() == 1 || numbers.size() == 2 ? (to = {numbers[0], numbers.back()}, nullptr)
                                                      : "one or two numbers";
}
const char* fromNumbers(Color& to, std::span<const double> numbers) {
    if (numbers.size() != 3 && numbers.size() != 4) return "a colour of three or four numbers";
    to = {numbers[0], numbers[1], numbers[2], numbers.size() == 4 ? numbers[3] : 1};
    return nullptr;
}
const char* fromNumbers(AlphaMode& /*to*/, std::span<const double> /*numbers*/) {
    return R"("auto", "opaque", "cutout" or "blend", which C++ sets with setValues)";
}
const char* fromNumbers(Texture& /*to*/, std::span<const double> /*numbers*/) { return "a texture"; }
template <class Value>
const char* fromNumbers(std::optional<Value>& to, std::span<const double> numbers) {
    return fromNumbers(to.emplace(), numbers);
}

const ValueField* fieldOf(const draw::ShaderState& state, std::string_view name) {
    if (!state.material || (state.hasCode && state.program->uniforms.contains(name))) return nullptr;
    const auto* found = std::ranges::find(valueFields, name, &ValueField::name);
    if (found != valueFields.end()) return found;
    if (state.hasCode) return nullptr;
    std::string names;
    for (const ValueField& field : valueFields) names.append(names.empty() ? "" : ", ").append(field.name);
    fail("{}: a material has no value \"{}\"; it has {}", setValueCall, name, names);
}

bool isSameValue(const std::optional<Texture>& a, const std::optional<Texture>& b) {
    return (a ? a->data() : nullptr) == (b ? b->data() : nullptr);
}
bool isSameValue(const auto& a, const auto& b) { return a == b; }

}  // namespace

std::shared_ptr<draw::ShaderState> api::plainMaterial(const char* call, std::string name, const MaterialValues& values,
                                                      const draw::SurfaceValues::Placements& placements) {
    static const auto noCode = std::make_shared<const draw::Program>();
    static const auto standardState = std::make_shared<const draw::Material>();
    auto made = std::make_shared<draw::ShaderState>();
    made->program = noCode;
    made->path = std::move(name);
    made->material = standardState;
    made->hasCode = false;
    assignValues(call, *made, values);
    made->standard->drawn.placements = placements;
    return made;
}

bool api::setMaterialValue(draw::ShaderState& state, std::string_view name, std::span<const double> numbers) {
    const ValueField* field = fieldOf(state, name);
    if (!field) return false;
    MaterialValues values = valuesOf(state);
    if (const char* wanted =
            std::visit([&](auto member) { return fromNumbers(values.*member, numbers); }, field->member))
        fail("{}: {} was given {} number{}; pass {}", setValueCall, name, numbers.size(),
             numbers.size() == 1 ? "" : "s", wanted);
    assignValues(setValueCall, state, std::move(values));
    return true;
}

bool api::setMaterialValue(draw::ShaderState& state, std::string_view name, const Image& image) {
    const ValueField* field = fieldOf(state, name);
    if (!field) return false;
    const MapMember* map = std::get_if<MapMember>(&field->member);
    if (!map) fail("{}: {} is not a map; pass numbers, not a texture", setValueCall, name);
    MaterialValues values = valuesOf(state);
    values.** map = Texture(image.data());
    assignValues(setValueCall, state, std::move(values));
    return true;
}

void api::reloadMaterial(draw::ShaderState& material, const draw::ShaderState& fresh) {
    draw::StandardValues& standard = *material.standard;
    MaterialValues values = fresh.standard->given;
    for (const ValueField& field : valueFields)
        std::visit(
            [&](auto member) {
                if (!isSameValue(standard.given.*member, standard.loaded.*member))
                    values.*member = standard.given.*member;
            },
            field.member);
    assignValues("assets:model", material, std::move(values));
    standard.loaded = fresh.standard->given;
    standard.drawn.placements = fresh.standard->drawn.placements;
}

Material::Material(const MaterialValues& values) : Shader(api::plainMaterial("assets:material", "(values)", values)) {}

std::string_view Material::name() const { return draw::requireLive("material:name", data().get()).path; }

MaterialValues Material::values() const {
    MaterialValues values = valuesOf(draw::requireLive("material:values", data().get()));
    // A texture that was released is left out.
    for (const ValueField& field : valueFields)
        if (const MapMember* member = std::get_if<MapMember>(&field.member))
            if (std::optional<Texture>& map = values.**member; map && !*map) map.reset();
    return values;
}

void Material::setValues(const MaterialValues& values) {
    constexpr const char* call = "material:setValues";
    assignValues(call, draw::requireLive(call, data().get()), values);
}

Material Assets::material(const MaterialValues& values) { return Material(values); }

void Draw::setMaterial(const MaterialValues& values) {
    recorder_->context.setMaterial(api::plainMaterial("draw:setMaterial", "(values)", values));
}

}  // namespace corsac
