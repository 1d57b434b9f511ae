#pragma once

#include "formats/gltf/document.hpp"

namespace corsac::formats::gltf {

// Where the vertices of a primitive came from.
struct VertexOrigins {
    static constexpr std::uint32_t smooth = ~0U;

    std::size_t count = 0;                // of the file's vertices
    std::vector<std::uint32_t> vertices;  // for each of the primitive's, the file's
    std::vector<std::uint32_t> faces;     // likewise, the triangle whose normal it took, or `smooth`
};

// `name` says where the primitive is, as in "mesh 2".
void readTargets(Document& document, const tinygltf::Primitive& from, const std::string& name,
                 const VertexOrigins& origins, ModelData::Primitive& primitive);

// The most that any of its primitives has. It refuses too many.
std::size_t countTargets(const Document& document, const tinygltf::Mesh& mesh, const std::string& name);

// Gives `node` the weights and the names of the `count` targets of the mesh that it draws.
void readWeights(Document& document, const tinygltf::Node& from, const std::string& name, std::size_t count,
                 ModelData::Node& node);

}  // namespace corsac::formats::gltf
