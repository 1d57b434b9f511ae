#pragma once

// lupa words some mistakes in a mesh in its own way.

#include "lupa/errors.hpp"

#include <corsac/assets.hpp>

namespace corsac::script {

inline Mesh newMesh(Assets& assets, std::span<const float> vertices, std::span<const std::uint32_t> indices,
                    int stride) {
    lupa::checkVertices(vertices.size(), stride);
    return assets.mesh(vertices, indices, stride);
}

inline Mesh newMeshOf(Assets& assets, std::span<const float> vertices, std::span<const std::uint32_t> indices,
                      const std::vector<VertexAttribute>& format) {
    return assets.mesh(vertices, indices, format);
}

inline void updateMesh(Mesh& mesh, std::span<const float> vertices, std::span<const std::uint32_t> indices,
                       int stride) {
    if (mesh.format().empty()) lupa::checkVertices(vertices.size(), stride);
    mesh.update(vertices, indices, stride);
}

}  // namespace corsac::script
