#include "frame/packed_mesh.hpp"

#include "frame/vertex_format.hpp"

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
    return std::size_t{geometry.vertexCount} * vertexBytes(geometry.format) + std::span(geometry.indices).size_bytes() +
           std::span(geometry.colors).size_bytes() + std::span(geometry.skin).size_bytes() +
           std::span(geometry.fringes.vertices).size_bytes();
}

Packing pack(const Geometry& geometry, std::byte* to) {
    const Packing packing = geometry.format ? Packing{.step = 1, .uvStep = {1, 1}} : packingOf(geometry);
    if (!geometry.format)
        packVertices(geometry, packing, reinterpret_cast<PackedVertex*>(to));
    else if (geometry.packed.empty())
        packVertices(*geometry.format, geometry.vertices, to);
    else
        append(to, geometry.packed);
    to += std::size_t{geometry.vertexCount} * vertexBytes(geometry.format);
    to = append(append(to, geometry.indices), geometry.colors);
    append(append(to, geometry.skin), geometry.fringes.vertices);
    return packing;
}

}  // namespace corsac::draw
