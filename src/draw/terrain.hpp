#pragma once

// What a terrain and the renderer agree on.

#include "draw/geometry.hpp"

namespace corsac::draw {

#include "draw/terrain.inc"

// A geometry whose `uses` has useTerrain. Workers make it ready for the GPU, so it has no `vertices`.
struct TerrainGeometry : Geometry {
    std::vector<PackedVertex> packed;
    Packing packing{};
};

}  // namespace corsac::draw
