#pragma once

#include "formats/gltf/document.hpp"

namespace corsac::formats::gltf {

inline constexpr const char* dracoExtension = "KHR_draco_mesh_compression";

// What stands in for the accessors of a primitive that has that extension.
struct DracoMesh {
    std::size_t vertexCount = 0;
    std::vector<std::uint32_t> indices;          // of triangles, and each below `vertexCount`
    std::map<std::string, Elements> attributes;  // by semantic; all finite
};

// `name` says where the primitive is, as in "mesh 2".
DracoMesh decodeDraco(Document& document, const tinygltf::Primitive& from, const std::string& name);

}  // namespace corsac::formats::gltf
