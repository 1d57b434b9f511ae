#pragma once

// What is solid in a map, for physics and for shadows.

#include "tilemap/map.hpp"

namespace corsac::tilemap {

// In the coordinates that the options give.
struct Solids {
    std::vector<physics2d::Points> outlines, oneWayOutlines;
    std::vector<physics2d::Points> lines, oneWayLines;
};

// Throws for options that do not suit the map.
Solids solidsOf(const char* call, const Map& map, const SolidOptions& options);
// Whether anything in the map or its tilesets is marked as solid.
bool marksSolids(const Map& map);
// Whether the layer or group may add to the solids.
bool holdsSolids(const Map& map, const SolidOptions& options, std::size_t layer);
// Whether the solids may differ when one of these tiles takes the other's place.
bool changesSolids(const Map& map, const SolidOptions& options, std::size_t layer, Cell cell, Gid before, Gid after);

}  // namespace corsac::tilemap
