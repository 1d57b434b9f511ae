#pragma once

#include "formats/gltf/document.hpp"
#include "formats/model_images.hpp"

namespace corsac::formats::gltf {

// glTF's colour factors and vertex colours are linear, but its textures and Corsac's drawing are sRGB.
float toDisplay(float linear);

// How a material's textures lie on a primitive. A vertex has one uv, so this is the base texture's, or failing that
// the emissive texture's.
struct UvMapping {
    int set = 0;
    std::array<float, 2> offset = {0, 0}, scale = {1, 1};
    float rotation = 0;
};

// Adds materials, and the images that they use, to a model as its primitives ask for them.
class Materials {
public:
    struct Entry {
        int index = 0;  // in the model
        UvMapping uv;
    };

    Materials(const Document& document, ModelData& model)
        : document_(document), model_(model), images_(document.files) {}

    // -1 is the default material.
    const Entry& get(int material, std::string_view user);
    // Call it once, after the last `get`.
    void decodeImages() { std::move(images_).finish(model_); }

private:
    struct Slot {
        int texture = -1, set = 0;
        tinygltf::Value transform;
    };

    ModelData::Material convert(const tinygltf::Material& from, const std::string& name, UvMapping& uv);
    ModelData::Texture texture(int index, const std::string& user);
    int image(int index, const std::string& user);
    UvMapping mapping(const Slot& slot, const std::string& user) const;

    const Document& document_;
    ModelData& model_;
    std::map<int, Entry> entries_;
    ModelImages images_;
};

}  // namespace corsac::formats::gltf
