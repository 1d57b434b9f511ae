#pragma once

#include <corsac/gfx/program.hpp>
#include <corsac/math.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace corsac {

namespace draw {
struct MeshState;
}

struct FringeOptions {
    double width = 0.15;             ///< how far the longest strokes stick out, in the mesh's units
    double stroke = 1;               ///< how broad they are: below 1 bristles, above 1 waves
    double angle = pi / 6;           ///< an edge is sharp if its faces turn by this much
    std::optional<double> distance;  ///< from the camera, by which they have shrunk to nothing
    std::int64_t seed = 0;
};

/// One field of the vertices of a mesh with a format of its own. The engine reads those called `position`, which every
/// format has, `normal`, `uv` and `color`. A material reads any by its name.
struct VertexAttribute {
    std::string name;
    int components = 1;                           ///< 1 to 4; only types of 32 bits may have 3
    gfx::Component type = gfx::Component::Float;  ///< how the GPU stores each
    friend bool operator==(const VertexAttribute&, const VertexAttribute&) = default;
};

/// Triangles. A vertex is `x, y, z, nx, ny, nz, u, v`, followed at stride 9 by `tile`. Indices count from 0. A mesh
/// works in any Draw, and copies refer to the same mesh.
class Mesh {
public:
    /// An empty mesh, which draws nothing.
    Mesh();
    Mesh(std::span<const float> vertices, std::span<const std::uint32_t> indices, int stride = 8);
    /// A vertex is the components of each attribute in turn. The mesh keeps its format, and `update` ignores `stride`.
    Mesh(std::span<const float> vertices, std::span<const std::uint32_t> indices,
         const std::vector<VertexAttribute>& format);

    /// A mesh that starts as this one, and changes and is released by itself.
    Mesh copy() const;

    /// Replaces the geometry, and drops the colours, skin and fringes. What was drawn before the call keeps the old.
    void update(std::span<const float> vertices, std::span<const std::uint32_t> indices, int stride = 8);
    /// Gives each vertex a colour, as 4 bytes of RGBA, that multiplies the tint. No bytes means no colours.
    void setColors(std::span<const std::uint8_t> rgba);
    /// Adds brush strokes along each outer or sharp edge, coloured and lit as its face. Their indices follow the mesh's
    /// own, so `meshRange(mesh, 0, mesh.indexCount())` leaves them out.
    void setFringes(const FringeOptions& options = {});
    void clearFringes();
    /// Frees the mesh now. Any later use, through any copy, is an error.
    void release();

    int vertexCount() const;
    int indexCount() const;
    int fringeIndexCount() const;
    int stride() const;
    /// Empty unless it was made with one.
    std::span<const VertexAttribute> format() const;
    /// Valid until the mesh next changes.
    std::span<const float> vertices() const;
    std::span<const std::uint32_t> indices() const;

    /// For the engine's own use.
    draw::MeshState& data() const { return *data_; }

private:
    std::shared_ptr<draw::MeshState> data_;
};

}  // namespace corsac
