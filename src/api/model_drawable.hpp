#pragma once

#include "frame/shader.hpp"
#include "model/state.hpp"
#include "scene/surface_values.hpp"

#include <corsac/draw.hpp>
#include <corsac/texture.hpp>

namespace corsac::model {

struct Drawable {
    std::vector<Mesh> meshes;  // by primitive
    std::vector<int> materialOf;
    std::vector<Material> materials;
    std::vector<ModelData::Part> parts;  // blended ones last
    std::vector<ModelData::Lamp> lamps;
    std::vector<ModelData::Camera> cameras;
    draw::Stamp owner = 0;
    std::weak_ptr<Draw::Impl> reloader;  // that Draw, for loading the file again
    std::optional<FringeOptions> fringes;
    std::vector<std::string> warnings;

    // For drawing that part.
    const draw::SurfaceValues& valuesOf(const ModelData::Part& part) const {
        const Material& material = materials[materialOf[part.primitive]];
        if (!material.data()->standard) failOnReleased(material);
        return material.data()->standard->drawn;
    }
    [[noreturn]] static void failOnReleased(const Material& material);
};

}  // namespace corsac::model
