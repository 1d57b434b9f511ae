#pragma once

#include "frame/packed_vertex.hpp"

namespace corsac::draw {

// A geometry as the GPU holds it: packed vertices, then indices, then the extras that only some meshes have.
struct PackedMesh {
    Packing packing;
    std::vector<std::byte> bytes;
};

// Some of those bytes.
struct MeshPiece {
    std::shared_ptr<const Geometry> geometry;
    std::shared_ptr<const PackedMesh> packed;
    std::size_t first = 0, end = 0;
};

// Where each kind of a geometry's extras starts, in words. The colours come first.
struct ExtraPlaces {
    uint skin = 0, tangents = 0, secondUvs = 0, fringes = 0, morphs = 0, end = 0;
};
ExtraPlaces extraPlacesOf(const Geometry& geometry);

// These are safe on any thread. `pack` writes `packedSize` bytes.
std::size_t packedSize(const Geometry& geometry);
Packing pack(const Geometry& geometry, std::byte* to);

}  // namespace corsac::draw
