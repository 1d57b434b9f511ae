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

ExtraPlaces extraPlacesOf(const Geometry& geometry) {
    const auto words = [](const auto& list) { return static_cast<uint>(std::span(list).size_bytes() / 4); };
    ExtraPlaces at;
    at.skin = words(geometry.colors);
    at.tangents = at.skin + words(geometry.skin);
    at.secondUvs = at.tangents + words(geometry.tangents);
    at.fringes = at.secondUvs + words(geometry.secondUvs);
    at.morphs = at.fringes + words(geometry.fringes.vertices);
    at.end = at.morphs + (geometry.morphs ? words(*geometry.morphs) + words(geometry.fringes.sources) : 0);
    return at;
}

std::size_t packedSize(const Geometry& geometry) {
    return std::size_t{geometry.vertexCount} * vertexBytes(storedFormat(geometry)) +
           4 * (geometry.indices.size() + extraPlacesOf(geometry).end);
}

Packing pack(const Geometry& geometry, std::byte* to) {
    Packing packing{.step = 1, .uvStep = {1, 1}};
    if (!geometry.format)
        packing = packVertices(geometry, to);
    else if (geometry.packed.empty())
        packVertices(*geometry.format, geometry.vertices, to);
    else
        append(to, geometry.packed);
    to += std::size_t{geometry.vertexCount} * vertexBytes(storedFormat(geometry));
    to = append(append(append(to, geometry.indices), geometry.colors), geometry.skin);
    to = append(append(append(to, geometry.tangents), geometry.secondUvs), geometry.fringes.vertices);
    if (geometry.morphs) append(append(to, *geometry.morphs), geometry.fringes.sources);
    return packing;
}

}  // namespace corsac::draw
