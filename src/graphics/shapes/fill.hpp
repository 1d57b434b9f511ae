#pragma once

#include "shapes/outline.hpp"

namespace corsac::shapes {

// Turns polygons, concave too and of either winding, into triangles.
//
// It keeps its buffers and its last few ways of cutting a concave polygon, so one that is drawn again, even moved or
// slightly bent, costs no allocation and no search.
class Filler {
public:
    // All numbers must be finite. `pixel` is the size of one in the points' units. The result lasts until the next
    // call.
    Tessellation fill(std::span<const Vec2> points, double pixel);

private:
    using Indices = std::vector<std::uint32_t>;
    // Where the fringes of the edges into and out of a corner have faded.
    struct Clear {
        Vec2 in, out;
    };

    std::span<const std::uint32_t> cut(double pixel);
    bool covers(std::span<const std::uint32_t> indices, double pixel) const;

    std::vector<Corner> corners_;
    std::vector<Vec2> solid_;
    std::vector<Clear> clear_;
    double winding_ = 1;
    TriangleList triangles_;
    Indices fan_;
    std::array<Indices, 64> cuts_;
    std::size_t oldestCut_ = 0;
};

}  // namespace corsac::shapes
