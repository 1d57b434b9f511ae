#pragma once

// The triangles of one group, as shaders/terrain.vert reads them.

#include "frame/geometry.hpp"
#include "terrain/world.hpp"

namespace corsac::terrain {

using draw::uint;
#include "terrain/shaders/vertex.inc"

// Its colour is in Geometry::colors, which shadows need not read.
struct Vertex {
    std::array<std::int16_t, 3> position;
    std::int16_t tile;
    std::array<std::int8_t, 4> normal;
    std::array<std::uint8_t, 4> bytes;
};

const draw::VertexFormat& vertexFormat();

// In the order of their indices. A seam closes one side of a group, for when the group beside it has another level.
enum Section : std::uint8_t { Walls, Objects, Floors, Fringes, Grass, Water, FirstSeam, sectionCount = FirstSeam + 4 };

// Towards -x, +x, -z and +z.
inline constexpr std::array<std::array<int, 2>, 4> sideSteps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

// From the group's corner and from height 0, in steps.
struct Point {
    int x = 0, y = 0, z = 0;

    Vec3 inBlocks() const { return Vec3{double(x), double(y), double(z)} / stepsPerBlock; }
    friend auto operator<=>(const Point&, const Point&) = default;
};

struct Interval {
    float low = INFINITY, high = -INFINITY;

    void add(double value) { low = std::min(low, float(value)), high = std::max(high, float(value)); }
};

struct GroupMesh {
    std::shared_ptr<draw::Geometry> geometry;
    std::array<std::uint32_t, sectionCount + 1> starts{};
    // Fringes and grass come in order of how far they are seen: each distance, and where those that reach it end.
    std::vector<std::pair<float, std::uint32_t>> reaches;
    Interval floorHeights, floorDx, floorDz;
    float lowestSurface = 0;  // of the land as seen from above
    std::uint64_t bytes = 0;

    std::uint32_t count(int section) const { return starts[section + 1] - starts[section]; }
    // Of the fringes and grass that show at that distance.
    std::uint32_t detailCount(double distance) const;
};

struct Look {
    Vec3 color, normal;
    double glow = 0;
    double sky = 1;  // the share of the ambient light that gets here
};

// A mark of the brush: a quad that the shader turns to the eye and cuts to a ragged shape.
struct Dab {
    Vec3 position;
    double width, height;  // halves of them; a tuft stands on its position, and this is its whole height
    double angle = 0;
    double sway = 0;  // 0 to 1
    double reach;     // the distance by which it has shrunk away
    int pattern = 0;
};

class MeshBuilder {
public:
    std::uint32_t groundVertex(Point point, const Look& look, const Vec3& side, const Paint& paint, int tile);
    // It sinks by `height` as it nears its reach.
    std::uint32_t objectVertex(const Vec3& position, const Look& look, double height, double reach);
    std::uint32_t waterVertex(Point point, double depth, double sky);
    void triangle(int section, std::uint32_t a, std::uint32_t b, std::uint32_t c);

    void dab(Section section, const Dab& dab, const Look& look);
    void tuft(const Dab& tuft, const Look& look);
    // A strip that sticks out from an edge.
    void fringe(const Vec3& from, const Vec3& to, const Vec3& out, const Look& look, double reach, int pattern);

    GroupMesh mesh;
    GroupMesh finish();

private:
    struct Quad {
        Section section;
        float reach;
        std::uint32_t firstVertex;
    };

    std::uint32_t add(Point point, std::uint32_t kind, int info, std::array<int, 4> bytes, const Look& look);
    void quad(Section section, std::uint32_t kind, const Dab& dab, const Look& look);
    void include(const Vec3& position, double margin);

    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> colors_;
    std::array<std::vector<std::uint32_t>, sectionCount> indices_;
    std::vector<Quad> quads_;
    std::array<Interval, 3> bounds_;
};

}  // namespace corsac::terrain
