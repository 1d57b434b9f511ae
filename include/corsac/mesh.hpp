#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace corsac {

namespace draw {
struct MeshState;
}

/// Triangles. A vertex is `x, y, z, nx, ny, nz, u, v`, followed at stride 9 by `tile`. Indices count from 0. A mesh
/// works in any Draw, and copies refer to the same mesh.
class Mesh {
public:
    /// An empty mesh, which draws nothing.
    Mesh();
    Mesh(std::span<const float> vertices, std::span<const std::uint32_t> indices, int stride = 8);

    /// Replaces the geometry, and drops the colours and skin. What was drawn before the call keeps the old geometry.
    void update(std::span<const float> vertices, std::span<const std::uint32_t> indices, int stride = 8);
    /// Gives each vertex a colour, as 4 bytes of RGBA, that multiplies the tint. No bytes means no colours.
    void setColors(std::span<const std::uint8_t> rgba);
    /// Frees the mesh now. Any later use, through any copy, is an error.
    void release();

    int vertexCount() const;
    int indexCount() const;
    int stride() const;
    /// Valid until the mesh next changes.
    std::span<const float> vertices() const;
    std::span<const std::uint32_t> indices() const;

    /// For the engine's own use.
    draw::MeshState& data() const { return *data_; }

private:
    std::shared_ptr<draw::MeshState> data_;
};

}  // namespace corsac
