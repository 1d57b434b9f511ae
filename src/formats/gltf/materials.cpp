#include "formats/gltf/materials.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::formats::gltf {
namespace {

using tinygltf::Value;

Value extension(const tinygltf::ExtensionMap& extensions, const char* name) {
    const auto found = extensions.find(name);
    return found == extensions.end() ? Value() : found->second;
}

Value member(const Value& object, const char* key) { return object.Has(key) ? object.Get(key) : Value(); }

int integer(const Value& value, int absent) { return value.IsInt() ? value.GetNumberAsInt() : absent; }

// A number, or an array of them.
std::vector<double> numbers(const Value& value) {
    if (value.IsNumber()) return {value.GetNumberAsDouble()};
    std::vector<double> all(value.ArrayLen());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = value.Get(static_cast<int>(i)).GetNumberAsDouble();
    return all;
}

Wrap wrapOf(const tinygltf::Sampler& sampler) {
    // A texture has one wrap. The axis that does not clamp is the one whose uv leaves 0..1.
    const int mode = sampler.wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE ? sampler.wrapT : sampler.wrapS;
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

}  // namespace

float toDisplay(float linear) {
    if (linear >= 1) return 1;
    return linear > 0.0031308F ? 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F : std::max(12.92F * linear, 0.0F);
}

const Materials::Entry& Materials::get(int material, std::string_view user) {
    const auto [found, added] = entries_.try_emplace(material);
    Entry& entry = found->second;
    if (!added) return entry;
    entry.index = static_cast<int>(model_.materials.size());
    model_.materials.push_back(material == -1
                                   ? ModelData::Material{}
                                   : convert(document_.at(document_.file.materials, material, user, "material"),
                                             fmt::format("material {}", material), entry.uv));
    return entry;
}

ModelData::Material Materials::convert(const tinygltf::Material& from, const std::string& name, UvMapping& uv) {
    constexpr const char* transform = "KHR_texture_transform";
    const auto slotOf = [&](const tinygltf::TextureInfo& info) {
        return Slot{info.index, info.texCoord, extension(info.extensions, transform)};
    };
    Slot base = slotOf(from.pbrMetallicRoughness.baseColorTexture);
    std::vector<double> color = from.pbrMetallicRoughness.baseColorFactor;
    if (const Value older = extension(from.extensions, "KHR_materials_pbrSpecularGlossiness"); older.IsObject()) {
        const Value info = member(older, "diffuseTexture");
        base = {integer(member(info, "index"), -1), integer(member(info, "texCoord"), 0),
                member(member(info, "extensions"), transform)};
        color = numbers(member(older, "diffuseFactor"));
    }

    ModelData::Material material{.baseTexture = texture(base.texture, name),
                                 .unlit = from.extensions.contains("KHR_materials_unlit")};
    document_.copyNumbers(color, material.color, name, "base colour");
    for (int i = 0; i < 3; ++i) material.color[i] = toDisplay(material.color[i]);
    material.color[3] = std::clamp(material.color[3], 0.0F, 1.0F);
    uv = mapping(base.texture != -1 ? base : slotOf(from.emissiveTexture), name);

    if (!material.unlit) {
        float strength = 1;
        const Value boost = extension(from.extensions, "KHR_materials_emissive_strength");
        document_.copyNumbers(numbers(member(boost, "emissiveStrength")), {&strength, 1}, name, "emissive strength");
        document_.copyNumbers(from.emissiveFactor, material.emissive, name, "emissive factor");
        for (float& channel : material.emissive) channel = toDisplay(channel * strength);
        if (std::ranges::max(material.emissive) > 0)
            material.emissiveTexture = texture(from.emissiveTexture.index, name);
    }

    if (from.alphaMode == "MASK") {
        material.alpha = ModelData::Alpha::Mask;
    } else if (from.alphaMode == "BLEND") {
        material.alpha = ModelData::Alpha::Blend;
    } else if (from.alphaMode != "OPAQUE") {
        document_.refuse("{} has the unknown alpha mode '{:.40}'", name, from.alphaMode);
    }
    document_.copyNumbers({&from.alphaCutoff, 1}, {&material.cutoff, 1}, name, "alpha cutoff");
    return material;
}

UvMapping Materials::mapping(const Slot& slot, const std::string& user) const {
    UvMapping uv{.set = integer(member(slot.transform, "texCoord"), slot.set)};
    document_.copyNumbers(numbers(member(slot.transform, "offset")), uv.offset, user, "texture offset");
    document_.copyNumbers(numbers(member(slot.transform, "scale")), uv.scale, user, "texture scale");
    document_.copyNumbers(numbers(member(slot.transform, "rotation")), {&uv.rotation, 1}, user, "texture rotation");
    return uv;
}

ModelData::Texture Materials::texture(int index, const std::string& user) {
    if (index == -1) return {};
    const tinygltf::Texture& from = document_.at(document_.file.textures, index, user, "texture");
    if (from.source == -1) return {};
    const std::string name = fmt::format("texture {}", index);
    ModelData::Texture texture{.image = image(from.source, name)};
    if (from.sampler == -1) return texture;
    const tinygltf::Sampler& sampler = document_.at(document_.file.samplers, from.sampler, name, "sampler");
    texture.filter = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? Filter::Nearest : Filter::Linear;
    texture.wrap = wrapOf(sampler);
    texture.mipmaps =
        sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST && sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR;
    return texture;
}

int Materials::image(int index, const std::string& user) {
    const tinygltf::Image& from = document_.at(document_.file.images, index, user, "image");
    const ModelSource& source = document_.source;
    const std::string_view kept(reinterpret_cast<const char*>(from.image.data()), from.image.size());
    const bool embedded = from.uri.empty() || from.uri.starts_with("data:");
    const std::string name = embedded ? fmt::format("image {}", index) : source.beside(std::string(kept));
    if (const std::optional<int> known = images_.find(name)) return *known;
    if (embedded) {
        return images_.add(std::string(from.bufferView == -1 ? kept : document_.bufferView(from.bufferView, name)),
                           name);
    }
    std::optional<std::string> bytes = document_.readNeighbour(std::string(kept));
    if (!bytes) {
        fail("{}: cannot open the texture '{}'{}", source.path, name,
             source.remedyFor(name, "keep the model's files together"));
    }
    return images_.add(std::move(*bytes), name);
}

}  // namespace corsac::formats::gltf
