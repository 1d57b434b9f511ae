#pragma once

#include "formats/vox.hpp"

#include <corsac/voxel.hpp>

namespace corsac::voxel {

// What `load` and `loadScene` make of a file. Errors start with `place`.
Model modelOf(const formats::VoxFile& file, const Options& options, const std::string& place);
Scene sceneOf(const formats::VoxFile& file, const Options& options, const std::string& place);

}  // namespace corsac::voxel
