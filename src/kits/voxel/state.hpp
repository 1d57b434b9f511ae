#pragma once

#include "scene/surface_values.hpp"
#include "voxel/mesher.hpp"

#include <functional>

namespace corsac::voxel {

struct ModelState {
    Grid grid;
    Meshes meshes;
    int mass = 0, glowCount = 0;
    bool released = false;
    draw::SurfaceValues lit, unlit{.unlit = true};
};

Model makeModel(Grid grid, double occlusion, const std::string& place);

// Gives what `load` makes of the file at `path`, and under --watch keeps that up to date.
Model loadAndFollow(const std::string& path, const std::function<Model()>& load);

// The bytes of a file, or an error with `place` in front.
std::string readFile(const std::string& path, const std::string& place);

}  // namespace corsac::voxel
