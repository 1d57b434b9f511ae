#pragma once

#include "formats/gltf/document.hpp"
#include "formats/model_images.hpp"

namespace corsac::formats::gltf {

// glTF's colour factors and vertex colours are linear, but its textures and Corsac's drawing are sRGB.
float toDisplay(float linear);

// Where a primitive's two uvs come from. The first is placed for the material's first map, so that the usual material
// needs no transform when it is drawn.
struct UvSources {
    int first = 0;  // as in TEXCOORD_0
    ModelData::UvTransform transform = ModelData::sameUv;
    std::optional<int> second;
};

// Adds materials, and the images that they use, to a model as its primitives ask for them.
class Materials {
public:
    struct Entry {
        int index = 0;  // in the model
        UvSources uvs;
    };

    Materials(const Document& document, ModelData& model)
        : document_(document), model_(model), images_(document.files) {}

    // -1 is the default material.
    const Entry& get(int material, std::string_view user);
    const ModelData::Material& operator[](const Entry& entry) const { return model_.materials[entry.index]; }
    // Names them and decodes their images. Call it once, after the last `get`.
    void finish();

private:
    ModelData::Material convert(const tinygltf::Material& from, const std::string& name);
    void readSpecularGlossiness(const tinygltf::Value& from, const std::string& name, ModelData::Material& material);
    void readEmission(const tinygltf::Material& from, const std::string& name, ModelData::Material& material);
    UvSources shareUvs(ModelData::Material& material, const std::string& name) const;
    // These leave the file's own set and transform in the map, for shareUvs.
    ModelData::Texture map(int index, int set, const tinygltf::Value& transform, const std::string& user);
    template <class Info>
    ModelData::Texture map(const Info& info, const std::string& user);
    ModelData::Texture texture(int index, const std::string& user);
    int image(int index, const std::string& user);

    const Document& document_;
    ModelData& model_;
    std::map<int, Entry> entries_;
    ModelImages images_;
};

}  // namespace corsac::formats::gltf
