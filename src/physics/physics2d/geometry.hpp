#pragma once

// Checks the shape that a game describes, and turns it into what the solver can take.

#include "physics2d/convex.hpp"

#include <corsac/physics2d.hpp>

namespace corsac::physics2d {

// The smallest size of a shape, in metres.
inline constexpr double leastSize = 0.001;

struct Chain {
    Points points;
    bool isClosed = false;
};

// In metres, in the body's frame. It has pieces or chains.
struct Geometry {
    std::vector<Convex> pieces;
    std::vector<Chain> chains;
    bool isSolid = false;      // the chains are one-sided, with the inside on their left
    Points border;             // of a polygon that has several pieces
    MassData mass{.mass = 0};  // at a density of 1
    Box box;
};

// How many of `box`, `circle` and the like are given.
int formCount(const ShapeOptions& options);
Geometry geometryOf(const ShapeOptions& options, double meter, const char* call);

}  // namespace corsac::physics2d
