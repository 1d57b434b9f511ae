#pragma once

#include <string>
#include <string_view>

namespace corsac::formats::gltf {

// Refuses JSON that would take tinygltf too much stack or memory: it recurses once for each level, makes up to two
// kilobytes of each "{}", and copies the GLB's data or a file for every buffer that names it. Also refuses a transform
// or a colour that it would silently ignore. Faults of syntax are left to tinygltf. Gives the number of buffers. Errors
// start with `path`.
std::size_t survey(std::string_view json, const std::string& path);

}  // namespace corsac::formats::gltf
