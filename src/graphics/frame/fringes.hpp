#pragma once

// A fringe is a quad that sticks out past an edge of a face, and that the brush texture cuts to a ragged profile.
//
// All four of its vertices are copies of the edge's two, in position, normal, uv, tile and colour, so it is coloured
// and lit as the face is. Each also has a FringeVertex, by which the vertex shader moves the outer two. A mesher may
// make such quads itself: it puts their vertices and indices after all others, and calls MeshState::markFringes.

#include "frame/records.hpp"

#include <corsac/mesh.hpp>

#include <vector>

namespace corsac::draw {

struct FringeVertex {
    std::array<std::uint16_t, 3> reach;  // half floats
    std::uint16_t twoSided;              // in bit 0; the rest is the normal of any face across a ridge (fringes.cpp)
    float along;
};
static_assert(sizeof(FringeVertex) == 12);

// The profile has about a dozen strokes. They are round where it repeats after this many widths of the fringe.
inline constexpr float fringeWidthsPerRepeat = 14;

// `reach` is in the mesh's units: zero on the edge, and for an outer vertex the way out. `along` counts repeats of the
// profile. Unless it is `twoSided`, the fringe shrinks away when its normal points away from the camera.
FringeVertex fringeVertex(const std::array<float, 3>& reach, float along, bool twoSided = false);
std::array<float, 3> reachOf(const FringeVertex& vertex);

struct Fringes {
    std::vector<uint> sources;  // for each new vertex, the one that it copies
    std::vector<FringeVertex> vertices;
    std::vector<uint> indices;  // which count the new vertices from the end of the old
};

void checkFringes(const char* call, const FringeOptions& options);

// Of checked triangles and options. Safe on any thread.
Fringes makeFringes(std::span<const float> vertices, uint stride, std::span<const uint> indices,
                    const FringeOptions& options);

}  // namespace corsac::draw
