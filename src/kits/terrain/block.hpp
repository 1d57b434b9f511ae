#pragma once

// One column of the world, in whole numbers, so that neighbours agree exactly.

#include <corsac/terrain.hpp>

#include <algorithm>
#include <cmath>

namespace corsac::terrain {

inline constexpr int unitsPerBlock = 16;
inline constexpr int groupSide = 8;

// Heights in units. Corner i lies at x + (i & 1), z + (i >> 1).
using Corners = std::array<std::int16_t, 4>;
using MaterialId = std::uint8_t;

inline constexpr std::int16_t worldBottom = minHeight * unitsPerBlock, worldTop = maxHeight * unitsPerBlock;

constexpr Corners level(std::int16_t height) { return {height, height, height, height}; }
inline std::int16_t toUnits(double height) {
    return static_cast<std::int16_t>(std::floor(std::clamp(height, minHeight, maxHeight) * unitsPerBlock + 0.5));
}
constexpr double fromUnits(double units) { return units / unitsPerBlock; }

// A span. It may thin to nothing at some corners, but not at all four.
struct Slab {
    Corners bottom, top;
    MaterialId material;
    friend bool operator==(const Slab&, const Slab&) = default;
};

// From the lowest up. At each corner, no slab reaches above the bottom of the next.
using Block = std::vector<Slab>;

bool isOrdered(const Block& block);
// Drops empty slabs, and joins those of one material that touch all over.
void tidy(Block& block);
// Takes out what lies between two surfaces. A floor that this opens gets the material `beneath[its own]`.
void carve(Block& block, const Corners& low, const Corners& high, std::span<const MaterialId> beneath);
void insert(Block& block, const Slab& slab);

// Whether the slab's top, or its bottom, meets air anywhere. Nothing is under the world's bottom.
inline bool hasFloor(const Block& block, std::size_t i) {
    return i + 1 == block.size() || block[i + 1].bottom != block[i].top;
}
inline bool hasCeiling(const Block& block, std::size_t i) {
    return i ? hasFloor(block, i - 1) : block[0].bottom != level(worldBottom);
}

// Every surface of a block is two flat halves, cut along the same diagonal, so that surfaces never cross.
struct Half {
    // The right angle first, then counter-clockwise as seen from above.
    std::array<int, 3> corners;
};
const std::array<Half, 2>& halvesOf(const Block& block);
inline bool meetOver(const Corners& a, const Corners& b, const Half& half) {
    return std::ranges::all_of(half.corners, [&](int corner) { return a[corner] == b[corner]; });
}

// y = height + dx * u + dz * v, in blocks, where u and v run from 0 to 1 across the block.
struct Plane {
    double height, dx, dz;
    double at(double u, double v) const { return height + dx * u + dz * v; }
};
Plane planeOf(const Corners& surface, const Half& half);
const Half& halfAt(const Block& block, double u, double v);
inline double heightOf(const Block& block, const Corners& surface, double u, double v) {
    return planeOf(surface, halfAt(block, u, v)).at(u, v);
}
// Null in the air.
const Slab* slabAt(const Block& block, double u, double y, double v);

constexpr int floorDiv(int a, int b) { return a / b - (a % b < 0); }
constexpr int floorMod(int a, int b) { return a - floorDiv(a, b) * b; }
inline int floorToInt(double x) { return static_cast<int>(std::floor(x)); }

}  // namespace corsac::terrain
