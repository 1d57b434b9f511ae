#pragma once

// How the GPU holds the vertices of a mesh that has no format of its own. See docs/drawing.md.

#include "frame/geometry.hpp"

namespace corsac::draw {

// Positions and uvs are counts of a Packing's steps. A normal is a place on an unfolded octahedron (Cigolle and others,
// "A Survey of Efficient Representations for Independent Unit Vectors", 2014), and starts with -32768 if it is zero.
struct PackedVertex {
    std::array<std::int16_t, 3> position;
    std::int16_t tile;  // negative for none
    std::array<std::int16_t, 2> normal, uv;
};

struct WideVertex {
    std::array<std::int32_t, 3> position;
    std::int32_t tile;
    std::array<std::int16_t, 2> normal;
    std::array<std::int32_t, 2> uv;
    std::int32_t unused;
};

static_assert(sizeof(PackedVertex) == 16 && sizeof(WideVertex) == 32);

// Whether a PackedVertex would visibly move a position or a uv. `vertices` and `indices` equal the geometry's, and are
// likelier to be in the cache. With no indices, edges are not measured.
bool needsWideVertices(const Geometry& geometry, std::span<const float> vertices, std::span<const uint> indices);

// Writes a PackedVertex or a WideVertex for each.
Packing packVertices(const Geometry& geometry, std::byte* out);

// From x, y, z and the sign of the bitangent.
uint packTangent(Floats tangent);

}  // namespace corsac::draw
