#include "api/model_materials.hpp"

#include "api/material_values.hpp"
#include "base/fail.hpp"

#include <algorithm>
#include <tuple>

namespace corsac {

namespace {

using formats::ModelData;

// Lists the textures that a model's materials need, each once.
class PictureList {
public:
    PictureList(std::vector<Pixels>& images, std::vector<api::Picture>& out) : out_(out) {
        for (Pixels& image : images) images_.push_back(std::make_shared<const Pixels>(std::move(image)));
    }

    // Textures are kept multiplied by alpha, so one whose alpha is to be ignored must lose it first.
    int add(ModelData::Texture texture, bool keepAlpha, float cutoff) {
        texture.uvSet = 0, texture.transform = ModelData::sameUv;
        if (texture.image == ModelData::none) return ModelData::none;
        std::shared_ptr<const Pixels> pixels = images_[texture.image];
        bool hasAlpha = false;
        for (std::size_t i = 3; i < pixels->rgba.size() && !hasAlpha; i += 4) hasAlpha = pixels->rgba[i] != 255;
        const std::tuple key{texture, hasAlpha && !keepAlpha, cutoff};
        const auto index = static_cast<int>(std::ranges::find(keys_, key) - keys_.begin());
        if (index < std::ssize(keys_)) return index;
        if (hasAlpha && !keepAlpha) pixels = solidCopy(texture.image);
        out_.push_back(
            {pixels,
             {.filter = texture.filter, .wrap = texture.wrap, .mipmaps = texture.mipmaps, .wrapV = texture.wrapV},
             cutoff});
        keys_.push_back(key);
        return index;
    }

private:
    std::shared_ptr<const Pixels> solidCopy(int image) {
        std::shared_ptr<Pixels>& solid = solids_[image];
        if (solid) return solid;
        solid = std::make_shared<Pixels>(*images_[image]);
        for (std::size_t i = 3; i < solid->rgba.size(); i += 4) solid->rgba[i] = 255;
        return solid;
    }

    std::vector<std::shared_ptr<const Pixels>> images_;
    std::map<int, std::shared_ptr<Pixels>> solids_;
    std::vector<api::Picture>& out_;
    // Of `out_`: the texture, whether it lost alpha, and its cutoff.
    std::vector<std::tuple<ModelData::Texture, bool, float>> keys_;
};

MaterialValues untextured(const ModelData::Material& from) {
    return {.color = {from.color[0], from.color[1], from.color[2], from.color[3]},
            .metallic = from.metalness,
            .roughness = from.roughness,
            .emission = Color{from.emissive[0], from.emissive[1], from.emissive[2]},
            .emissionStrength = std::min<double>(from.emissiveStrength, api::mostEmission),
            .normalScale = std::clamp<double>(from.normalScale, -api::mostNormalScale, api::mostNormalScale),
            .occlusionStrength = std::clamp(from.occlusionStrength, 0.0F, 1.0F),
            .alpha = from.alpha == ModelData::Alpha::Opaque ? AlphaMode::Opaque
                     : from.alpha == ModelData::Alpha::Mask ? AlphaMode::Cutout
                                                            : AlphaMode::Blend,
            .cutoff = std::max(from.cutoff, 0.0F),
            .unlit = from.unlit,
            .doubleSided = from.doubleSided};
}

}  // namespace

void api::decodeMaterials(ModelData& data, DecodedModel& decoded) {
    PictureList pictures(data.images, decoded.pictures);
    for (ModelData::Material& material : data.materials)
        for (ModelData::Texture* texture : material.textures()) {
            const bool keepAlpha = texture == &material.baseTexture && material.alpha != ModelData::Alpha::Opaque;
            const bool cuts = keepAlpha && material.alpha == ModelData::Alpha::Mask && material.cutoff > 0;
            texture->image =
                pictures.add(*texture, keepAlpha, cuts ? material.cutoff / std::max(material.color[3], 1e-9F) : 0);
        }
    decoded.materials = std::move(data.materials);
}

std::vector<Material> api::makeMaterials(const DecodedModel& decoded, std::span<const Texture> textures) {
    const auto mapOf = [&](const ModelData::Texture& map) {
        return map.image == ModelData::none ? std::nullopt : std::optional(textures[map.image]);
    };
    const auto placementOf = [](const ModelData::Texture& map) {
        return draw::SurfaceValues::Placement{map.transform, map.uvSet == 1};
    };
    std::vector<Material> materials;
    for (const ModelData::Material& from : decoded.materials) {
        MaterialValues values = untextured(from);
        values.colorMap = mapOf(from.baseTexture);
        values.emissionMap = mapOf(from.emissiveTexture);
        values.normalMap = mapOf(from.normalTexture);
        values.metallicRoughnessMap = mapOf(from.metalRoughnessTexture);
        values.occlusionMap = mapOf(from.occlusionTexture);
        materials.emplace_back(
            plainMaterial(decoded.state->path.c_str(), from.name, values,
                          {placementOf(from.emissiveTexture), placementOf(from.normalTexture),
                           placementOf(from.metalRoughnessTexture), placementOf(from.occlusionTexture)}));
        materials.back().data()->standard->loaded = values;
    }
    return materials;
}

void api::keepMaterials(const model::Drawable& old, model::Drawable& fresh) {
    std::map<std::string_view, Material> named;
    for (const Material& material : old.materials)
        if (material) named.emplace(material.name(), material);
    for (Material& material : fresh.materials)
        if (const auto found = named.find(material.name()); found != named.end()) {
            reloadMaterial(*found->second.data(), *material.data());
            material = found->second;
        }
}

void model::Drawable::failOnReleased(const Material& material) {
    fail("draw:model: the material '{}' of this model was released; release the model instead", material.data()->path);
}

std::vector<Material> Model::materials() const { return model::live(*this, "model:materials").drawable->materials; }

Material Model::material(std::string_view name) const {
    constexpr std::size_t longestList = 600;
    const model::ModelState& state = model::live(*this, "model:material");
    const std::vector<Material>& all = state.drawable->materials;
    const auto found = std::ranges::find_if(all, [&](const Material& one) { return one.data()->path == name; });
    if (found != all.end()) return *found;
    std::string choices;
    for (const Material& material : all)
        if (choices.size() < longestList) choices += (choices.empty() ? "\"" : ", \"") + material.data()->path + '"';
    fail("model:material: '{}' has no material called \"{}\"; use {}", state.path, name,
         choices.empty() ? "a model that has one" : choices);
}

}  // namespace corsac
