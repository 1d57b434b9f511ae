#include <corsac/mesh.hpp>
#include <corsac/triangles.hpp>

namespace corsac {

Triangles trianglesOf(const Mesh& mesh) {
    std::size_t first = 0;
    int components = 3;
    for (const VertexAttribute& attribute : mesh.format()) {
        components = attribute.components;
        if (attribute.name == "position") break;
        first += components;
    }
    const std::span<const float> numbers = mesh.vertices();
    const std::span<const std::uint32_t> indices = mesh.indices();
    Triangles triangles{.indices = {indices.begin(), indices.end()}};
    triangles.positions.reserve(mesh.vertexCount());
    for (std::size_t at = first, stride = mesh.stride(); at < numbers.size(); at += stride)
        triangles.positions.push_back(
            {numbers[at], components > 1 ? numbers[at + 1] : 0, components > 2 ? numbers[at + 2] : 0});
    return triangles;
}

}  // namespace corsac
