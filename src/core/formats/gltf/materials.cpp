#include "formats/gltf/materials.hpp"

#include "formats/gltf/values.hpp"
#include "formats/names.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::formats::gltf {
namespace {

constexpr const char* transformExtension = "KHR_texture_transform";

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

float fractionOf(double number) { return static_cast<float>(std::clamp(number, 0.0, 1.0)); }

// What `wanted` is for a uv that has already been through `done`. Nothing if `done` has squeezed too much out of it.
std::optional<ModelData::UvTransform> remainderOf(const ModelData::UvTransform& wanted,
                                                  const ModelData::UvTransform& done) {
    if (wanted == done) return ModelData::sameUv;
    constexpr double mostStretch = 4;
    const double determinant = double{done[0]} * done[3] - double{done[1]} * done[2];
    ModelData::UvTransform rest;
    for (int row = 0; row < 2; ++row) {
        const double u = (double{wanted[row]} * done[3] - double{wanted[2 + row]} * done[1]) / determinant;
        const double v = (double{wanted[2 + row]} * done[0] - double{wanted[row]} * done[2]) / determinant;
        const double offset = wanted[4 + row] - u * done[4] - v * done[5];
        if (!(std::abs(u) <= mostStretch && std::abs(v) <= mostStretch && std::abs(offset) < 1e30)) return std::nullopt;
        rest[row] = static_cast<float>(u), rest[2 + row] = static_cast<float>(v);
        rest[4 + row] = static_cast<float>(offset);
    }
    return rest;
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
    const std::string name = fmt::format("material {}", material);
    ModelData::Material made =
        from == nullptr ? ModelData::Material{.name = "default", .metalness = 1} : convert(*from, name);
    entry.uvs = shareUvs(made, name);
    model_.materials.push_back(std::move(made));
    return entry;
}

void Materials::finish() {
    std::vector<Named> named;
    for (const auto& [index, entry] : entries_) {
        const std::size_t number = index < 0 ? document_.file.materials.size() : index;
        named.push_back({&model_.materials[entry.index].name, number});
    }
    std::ranges::stable_sort(named, {}, &Named::index);
    nameUniquely(named, "material");
    std::move(images_).finish(model_);
}

template <class Info>
ModelData::Texture Materials::map(const Info& info, const std::string& user) {
    return map(info.index, info.texCoord, extension(info.extensions, transformExtension), user);
}

// KHR_texture_transform scales, then rotates, then moves.
ModelData::Texture Materials::map(int index, int set, const Value& transform, const std::string& user) {
    ModelData::Texture made = texture(index, user);
    std::array<float, 2> offset = {0, 0}, scale = {1, 1};
    float rotation = 0;
    document_.copyNumbers(numbersOf(member(transform, "offset")), offset, user, "texture offset");
    document_.copyNumbers(numbersOf(member(transform, "scale")), scale, user, "texture scale");
    document_.copyNumbers(numbersOf(member(transform, "rotation")), {&rotation, 1}, user, "texture rotation");
    if (made.image == ModelData::none) return {};
    const float cosine = std::cos(rotation), sine = std::sin(rotation);
    made.uvSet = integer(member(transform, "texCoord"), set);
    made.transform = {cosine * scale[0], -sine * scale[0], sine * scale[1], cosine * scale[1], offset[0], offset[1]};
    return made;
}

ModelData::Material Materials::convert(const tinygltf::Material& from, const std::string& name) {
    ModelData::Material material{
        .name = from.name, .unlit = from.extensions.contains("KHR_materials_unlit"), .doubleSided = from.doubleSided};
    if (const Value& older = extension(from.extensions, "KHR_materials_pbrSpecularGlossiness"); older.IsObject()) {
        readSpecularGlossiness(older, name, material);
    } else {
        const tinygltf::PbrMetallicRoughness& pbr = from.pbrMetallicRoughness;
        material.baseTexture = map(pbr.baseColorTexture, name);
        document_.copyNumbers(pbr.baseColorFactor, material.color, name, "base colour");
        material.metalness = fractionOf(pbr.metallicFactor);
        material.roughness = fractionOf(pbr.roughnessFactor);
        if (!material.unlit) material.metalRoughnessTexture = map(pbr.metallicRoughnessTexture, name);
    }
    for (int i = 0; i < 3; ++i) material.color[i] = toDisplay(material.color[i]);
    material.color[3] = fractionOf(material.color[3]);

    if (!material.unlit) {
        readEmission(from, name, material);
        material.normalTexture = map(from.normalTexture, name);
        material.normalScale = document_.number(from.normalTexture.scale, name, "normal scale");
        material.occlusionTexture = map(from.occlusionTexture, name);
        material.occlusionStrength = fractionOf(from.occlusionTexture.strength);
    }

    if (from.alphaMode == "MASK") {
        material.alpha = ModelData::Alpha::Mask;
    } else if (from.alphaMode == "BLEND") {
        material.alpha = ModelData::Alpha::Blend;
    } else if (from.alphaMode != "OPAQUE") {
        document_.tolerate("it is opaque",
                           [&] { document_.refuse("{} has the unknown alpha mode '{:.40}'", name, from.alphaMode); });
    }
    material.cutoff = document_.number(from.alphaCutoff, name, "alpha cutoff");
    return material;
}

// As Blender imports it: a surface that is not metal, whose roughness is what its glossiness leaves.
void Materials::readSpecularGlossiness(const Value& from, const std::string& name, ModelData::Material& material) {
    const auto mapAt = [&](const char* key) {
        const Value& info = member(from, key);
        return map(integer(member(info, "index"), -1), integer(member(info, "texCoord"), 0),
                   member(member(info, "extensions"), transformExtension), name);
    };
    material.baseTexture = mapAt("diffuseTexture");
    document_.copyNumbers(numbersOf(member(from, "diffuseFactor")), material.color, name, "base colour");
    float glossiness = 1;
    document_.copyNumbers(numbersOf(member(from, "glossinessFactor")), {&glossiness, 1}, name, "glossiness");
    material.roughness = 1 - fractionOf(glossiness);
    if (material.unlit) return;
    ModelData::Texture& gloss = material.metalRoughnessTexture = mapAt("specularGlossinessTexture");
    if (gloss.image == ModelData::none) return;
    gloss.image = images_.addRoughness(gloss.image, fractionOf(glossiness));
    material.roughness = 1;
}

void Materials::readEmission(const tinygltf::Material& from, const std::string& name, ModelData::Material& material) {
    float strength = 1;
    const Value& boost = extension(from.extensions, "KHR_materials_emissive_strength");
    document_.copyNumbers(numbersOf(member(boost, "emissiveStrength")), {&strength, 1}, name, "emissive strength");
    std::array<float, 3> factor{};
    document_.copyNumbers(from.emissiveFactor, factor, name, "emissive factor");
    const double brightest = std::max(std::ranges::max(factor), 0.0F) * std::max<double>(strength, 0);
    if (brightest == 0) return;
    if (from.emissiveTexture.index != -1) {
        material.emissiveTexture = map(from.emissiveTexture, name);
        if (material.emissiveTexture.image == ModelData::none) return;
    }
    material.emissiveStrength = document_.number(std::max(brightest, 1.0), name, "emissive strength");
    for (int i = 0; i < 3; ++i) material.emissive[i] = toDisplay(factor[i] * strength / material.emissiveStrength);
}

UvSources Materials::shareUvs(ModelData::Material& material, const std::string& name) const {
    std::optional<UvSources> sources;
    for (ModelData::Texture* map : material.textures()) {
        if (map->image == ModelData::none) continue;
        if (!sources) sources = {map->uvSet, map->transform};
        const auto rest = map->uvSet == sources->first ? remainderOf(map->transform, sources->transform) : std::nullopt;
        if (rest) {
            map->uvSet = 0, map->transform = *rest;
        } else if (sources->second.value_or(map->uvSet) == map->uvSet) {
            sources->second = std::exchange(map->uvSet, 1);
        } else {
            document_.files.warnOfModel(fmt::format(
                "{} needs more than two sets of texture coordinates, so its map on set {} is left out; share a set",
                name, map->uvSet));
            *map = {};
        }
    }
    return sources.value_or(UvSources{});
}

ModelData::Texture Materials::texture(int index, const std::string& user) {
    if (index == -1) return {};
    const tinygltf::Texture* from =
        document_.find(document_.file.textures, index, user, "texture", "it is drawn with none");
    if (from == nullptr) return {};
    const std::string name = fmt::format("texture {}", index);
    // An image in another format, such as KTX2, is named by an extension. Decoding it tells what is wrong.
    int source = integer(member(extension(from->extensions, "EXT_texture_webp"), "source"), from->source);
    for (const auto& [key, value] : from->extensions)
        source = source == -1 ? integer(member(value, "source"), -1) : source;
    ModelData::Texture texture{.image = image(source, name)};
    const tinygltf::Sampler* found = from->sampler == -1 ? nullptr
                                                         : document_.find(document_.file.samplers, from->sampler, name,
                                                                          "sampler", "it has the default one");
    if (found == nullptr) return texture;
    const tinygltf::Sampler& sampler = *found;
    texture.filter = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? Filter::Nearest : Filter::Linear;
    texture.wrap = wrapOf(sampler.wrapS);
    texture.wrapV = wrapOf(sampler.wrapT);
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
