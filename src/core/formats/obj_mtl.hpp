#pragma once

#include "formats/model_files.hpp"

#include <map>

namespace corsac::formats {

// A material of an MTL file.
struct Mtl {
    struct Map {
        std::string file;
        std::string library;  // the path of the MTL file that names it
        int line = 0;
        std::array<float, 2> offset = {0, 0}, scale = {1, 1};
        float bumpScale = 1;
        bool clamp = false;
    };

    std::optional<std::array<float, 3>> diffuse, emissive;
    std::optional<float> opacity, transparency;
    std::optional<float> shininess, roughness, metalness;  // the first is from 0 to 1000
    Map diffuseMap, emissiveMap, alphaMap, normalMap;
};

using MtlLibrary = std::map<std::string, Mtl, std::less<>>;

// Adds a file's materials to `library`. Lines that cannot be read are skipped, with one warning. Gives false if it is
// not text at all, which is a warning too.
bool readMtl(std::string_view text, const std::string& path, MtlLibrary& library, ModelFiles& files);

}  // namespace corsac::formats
