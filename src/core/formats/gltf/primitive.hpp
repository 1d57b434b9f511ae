#pragma once

#include "formats/gltf/materials.hpp"

namespace corsac::formats::gltf {

// Nothing for points, lines and other primitives with no triangle. `name` says where it is, as in "mesh 2".
std::optional<ModelData::Primitive> readPrimitive(Document& document, Materials& materials,
                                                  const tinygltf::Primitive& from, const std::string& name);

}  // namespace corsac::formats::gltf
