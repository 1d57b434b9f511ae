#pragma once

#include "voxel/grid.hpp"

namespace corsac::voxel {

inline constexpr int maxFaces = 1 << 20;

// Each has its origin at the middle of the grid's base.
struct Meshes {
    Mesh lit, glowing, shadow;
};

// One quad for each face that no voxel covers. Faces are not merged, because a long edge that meets two short ones
// leaves pinholes.
Meshes meshGrid(const Grid& grid, double occlusion, const std::string& place);

}  // namespace corsac::voxel
