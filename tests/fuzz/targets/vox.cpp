#include "fuzz/targets.hpp"

#include "formats/vox.hpp"
#include "voxel/scene.hpp"

void corsac::fuzz::vox(std::string_view bytes) {
    const formats::VoxFile file = formats::parseVox(bytes, "input", [](const std::string&) {});
    for (const formats::VoxFile::Instance& instance : file.instances)
        require(instance.model >= 0 && instance.model < std::ssize(file.models), "instances name models");

    const voxel::Scene scene = voxel::sceneOf(file, {}, "input");
    require(scene.models.size() == file.models.size(), "every model is made");
    for (std::size_t i = 0; i < file.models.size(); ++i)
        require(scene.models[i].mass() <= std::ssize(file.models[i].voxels), "no voxel is made up");
    for (const voxel::Instance& instance : scene.instances) require(allFinite(instance.matrix.m), "places are finite");
    voxel::modelOf(file, {.occlusion = 0.5}, "input");
}
