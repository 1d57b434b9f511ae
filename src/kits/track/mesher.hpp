#pragma once

#include "track/layout.hpp"

#include <corsac/mesh.hpp>

#include <array>

namespace corsac::track {

// Makes the triangles of the road as it is bent for one eye.
//
// A mesh's positions reach the GPU as 16-bit shares of its size, which over the whole view would make the road shiver
// at the camera. So the near blocks are a mesh of their own, and are cut finer, to follow turns and hills closely.
class RoadMesher {
public:
    struct MarkRange {
        Bits bit;
        int first, count;
    };
    struct Tier {
        Mesh mesh;
        int roadIndices = 0;  // they come first
        std::vector<MarkRange> marks;
    };

    void build(const Layout& layout, double eye, const ViewOptions& reach);

    std::array<Tier, 2> tiers;
    Vec3 anchor;  // of the meshes' positions

private:
    // A line across the road. The slices on its two sides take their corners from it, so they cannot part.
    struct Row {
        double v;            // the share of its block that is behind it
        const Block* block;  // of the slice that follows
        Vec3 middle;
        double slope;
        Edges edges;
        double grid = 0;  // unless 0, positions are rounded to multiples of it
    };
    // Part of a slice, and how it is painted.
    struct Patch {
        Edges span, uSpan;
        Color color;
        double lift = 0;
        double from = 0, to = 1;  // shares of the slice
    };

    void buildTier(const Layout& layout, std::span<const Row> rows, double markLift, Tier& tier);
    void addStartLine(const Layout& layout, const Row& near, const Row& far, double lift);
    void addPatch(const Layout& layout, const Row& near, const Row& far, const Patch& patch);
    void addVertex(const Row& near, const Row& far, const Profile::Band& band, const Patch& patch, Vec2 point,
                   Vec2 section);

    std::vector<Row> rows_;
    std::vector<std::array<float, 8>> vertices_;
    std::vector<std::uint32_t> indices_, colors_;
};

}  // namespace corsac::track
