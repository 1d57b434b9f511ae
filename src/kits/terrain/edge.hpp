#pragma once

// Where two blocks meet. Both work out the same points, which is what keeps the mesh free of cracks.

#include "terrain/group_mesh.hpp"

namespace corsac::terrain {

// One side of one block of a patch. It runs towards +x or +z, whichever block it is seen from.
class Edge {
public:
    // A surface's heights at the two ends.
    using Line = std::array<int, 2>;

    struct Crossing {
        double along;  // exactly, from 0 to 1
        Point point;
    };

    Edge(const Patch& patch, int x, int z, int side)
        : own(patch.at(x, z)), other(patch.at(x + sideSteps[side][0], z + sideSteps[side][1])),
          corners(cornersOf(side)), otherCorners(cornersOf(side ^ 1)), x_(x + (side == 1)), z_(z + (side == 3)),
          alongX_(side >= 2), length_(stepsPerBlock << patch.key.level) {}

    static std::array<int, 2> cornersOf(int side) {
        return side < 2 ? std::array{side, side + 2} : std::array{2 * side - 4, 2 * side - 3};
    }

    Line ownLine(const Corners& surface) const { return {surface[corners[0]], surface[corners[1]]}; }
    Line otherLine(const Corners& surface) const { return {surface[otherCorners[0]], surface[otherCorners[1]]}; }
    // The corner of the grid at one end.
    std::array<int, 2> gridAt(int end) const { return {x_ + (alongX_ ? end : 0), z_ + (alongX_ ? 0 : end)}; }
    Point pointAt(int end, int height) const { return pointAlong(end * length_, height * stepsPerUnit); }

    std::optional<Crossing> crossing(const Line& a, const Line& b) const {
        const std::int64_t start = a[0] - b[0], finish = a[1] - b[1];
        if (start * finish >= 0) return {};
        const std::int64_t part = std::abs(start), whole = part + std::abs(finish);
        const auto share = [&](std::int64_t from, std::int64_t to) {
            return floorToInt(double(from * whole + (to - from) * part) / double(whole) + 0.5);
        };
        return Crossing{double(part) / double(whole), pointAlong(std::clamp(share(0, length_), 1, length_ - 1),
                                                                 share(a[0] * stepsPerUnit, a[1] * stepsPerUnit))};
    }

    const Block &own, &other;
    const std::array<int, 2> corners, otherCorners;

private:
    static constexpr std::int64_t stepsPerUnit = stepsPerBlock / unitsPerBlock;

    Point pointAlong(int steps, std::int64_t y) const {
        return {x_ * length_ + (alongX_ ? steps : 0), static_cast<int>(y), z_ * length_ + (alongX_ ? 0 : steps)};
    }

    int x_, z_;
    bool alongX_;
    int length_;
};

// The share of the ambient light that is left at a corner, under the slabs from `first` up.
inline double skyUnder(const Block& block, std::size_t first, int corner) {
    int roof = 0;
    for (std::size_t i = first; i < block.size(); ++i) roof += block[i].top[corner] - block[i].bottom[corner];
    return 1 - 0.8 * math::smoothstep(0, 14, fromUnits(roof));
}

}  // namespace corsac::terrain
