#pragma once

#include <corsac/math.hpp>

#include <cstdint>
#include <vector>

namespace corsac {

/// The bare surface of a mesh or a model, as for a collider or a navigation mesh.
struct Triangles {
    std::vector<Vec3> positions;
    /// Three for each triangle, counted from 0. They run counter-clockwise as seen from its front.
    std::vector<std::uint32_t> indices;
};

class Mesh;
/// A mesh's triangles, without its fringes.
Triangles trianglesOf(const Mesh& mesh);

}  // namespace corsac
