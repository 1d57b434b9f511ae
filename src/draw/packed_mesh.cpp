#include "draw/packed_mesh.hpp"

#include "draw/terrain.hpp"

#include <cstring>

namespace corsac::draw {

namespace {

template <class T>
std::byte* append(std::byte* to, const std::vector<T>& items) {
    if (!items.empty()) std::memcpy(to, items.data(), items.size() * sizeof(T));
    return to + items.size() * sizeof(T);
}

}  // namespace

std::size_t packedSize(const Geometry& geometry) {
    return geometry.vertexCount * sizeof(PackedVertex) + std::span(geometry.indices).size_bytes() +
           std::span(geometry.colors).size_bytes() + std::span(geometry.skin).size_bytes() +
           std::span(geometry.fringes.vertices).size_bytes();
}

Packing pack(const Geometry& geometry, std::byte* to) {
    const auto* ready = geometry.uses & useTerrain ? static_cast<const TerrainGeometry*>(&geometry) : nullptr;
    const Packing packing = ready ? ready->packing : packingOf(geometry);
    if (ready)
        append(to, ready->packed);
    else
        packVertices(geometry, packing, reinterpret_cast<PackedVertex*>(to));
    to = append(append(to + geometry.vertexCount * sizeof(PackedVertex), geometry.indices), geometry.colors);
    append(append(to, geometry.skin), geometry.fringes.vertices);
    return packing;
}

}  // namespace corsac::draw
