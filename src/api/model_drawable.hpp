#pragma once

#include "model/state.hpp"
#include "scene/surface_values.hpp"

#include <corsac/draw.hpp>
#include <corsac/texture.hpp>

namespace corsac::model {

struct Drawable {
    std::vector<Mesh> meshes;  // by primitive
    std::vector<int> materialOf;
    std::vector<draw::SurfaceValues> materials;
    std::vector<Texture> textures;       // which the materials point into
    std::vector<ModelData::Part> parts;  // blended ones last
    std::vector<ModelData::Lamp> lamps;
    std::vector<ModelData::Camera> cameras;
    draw::Stamp owner = 0;
    std::weak_ptr<Draw::Impl> reloader;  // that Draw, for loading the file again
    std::optional<FringeOptions> fringes;
};

}  // namespace corsac::model
