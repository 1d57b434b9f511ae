#pragma once

#include "frame/geometry.hpp"

namespace corsac::draw {

// A geometry as the GPU holds it: packed vertices, then indices, colours, skin and fringes.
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

// These are safe on any thread. `pack` writes `packedSize` bytes.
std::size_t packedSize(const Geometry& geometry);
Packing pack(const Geometry& geometry, std::byte* to);

}  // namespace corsac::draw
