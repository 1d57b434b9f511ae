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
    const tinygltf::Material* from =
        material == -1 ? nullptr
                       : document_.find(document_.file.materials, material, user, "material", "it is drawn with none");
    model_.materials.push_back(from == nullptr ? ModelData::Material{}
                                               : convert(*from, fmt::format("material {}", material), entry.uv));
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
        if (std::ranges::max(material.emissive) > 0 && from.emissiveTexture.index != -1) {
            material.emissiveTexture = texture(from.emissiveTexture.index, name);
            if (material.emissiveTexture.image == ModelData::none) material.emissive = {0, 0, 0};
        }
    }

    if (from.alphaMode == "MASK") {
        material.alpha = ModelData::Alpha::Mask;
    } else if (from.alphaMode == "BLEND") {
        material.alpha = ModelData::Alpha::Blend;
    } else if (from.alphaMode != "OPAQUE") {
        document_.tolerate("it is opaque",
                           [&] { document_.refuse("{} has the unknown alpha mode '{:.40}'", name, from.alphaMode); });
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
    const tinygltf::Texture* from =
        document_.find(document_.file.textures, index, user, "texture", "it is drawn with none");
    if (from == nullptr) return {};
    const std::string name = fmt::format("texture {}", index);
    // An image in another format, such as WebP, is named by an extension. Decoding it tells what is wrong.
    int source = from->source;
    for (const auto& [key, value] : from->extensions)
        source = source == -1 ? integer(member(value, "source"), -1) : source;
    ModelData::Texture texture{.image = image(source, name)};
    const tinygltf::Sampler* found = from->sampler == -1 ? nullptr
                                                         : document_.find(document_.file.samplers, from->sampler, name,
                                                                          "sampler", "it has the default one");
    if (found == nullptr) return texture;
    const tinygltf::Sampler& sampler = *found;
    texture.filter = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? Filter::Nearest : Filter::Linear;
    texture.wrap = wrapOf(sampler);
    texture.mipmaps =
        sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST && sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR;
    return texture;
}

int Materials::image(int index, const std::string& user) {
    const Resource* from = nullptr;
    document_.tolerate("the model is drawn without it", [&] {
        if (index == -1) document_.refuse("{} has no image", user);
        from = &document_.at(document_.resources.images, index, user, "image");
    });
    if (from == nullptr) return ModelData::none;
    const std::string& path = document_.source.path;
    if (!from->bufferView && !from->uri.empty() && !from->uri.starts_with("data:"))
        return images_.addFile(path, from->uri, path);
    const std::string name = fmt::format("image {}", index);
    return images_.addEmbedded(name, [&] {
        return from->bufferView ? std::string(document_.bufferView(*from->bufferView, name)) : decodeDataUri(from->uri);
    });
}

}  // namespace corsac::formats::gltf
