// Floors, ceilings and water. Ceilings go with the walls, since they too are seen from below.

#include "terrain/edge.hpp"
#include "terrain/mesher.hpp"

#include <utility>

namespace corsac::terrain {

using std::uint32_t;

namespace {

constexpr std::size_t gridSide = groupSide + 1;

// The top or the bottom of a slab.
struct Surface {
    const Block& block;
    std::size_t slab;
    bool isFloor;

    const Corners& heights() const { return isFloor ? block[slab].top : block[slab].bottom; }
    MaterialId material() const { return block[slab].material; }
    double skyAt(int corner) const { return skyUnder(block, slab + isFloor, corner); }
    Vec3 normal(int cell) const {
        const Corners& y = heights();
        const Vec3 up{fromUnits(y[0] + y[2] - y[1] - y[3]), 2.0 * cell, fromUnits(y[0] + y[1] - y[2] - y[3])};
        return math::normalized(isFloor ? up : -up);
    }
};

class FloorMaker {
public:
    explicit FloorMaker(Meshing& meshing) : meshing_(meshing), cell_(meshing.patch.key.cell()) {}

    // A slab with no thickness over this half has no faces there, and two that touch hide each other's.
    void addHalf(int x, int z, const Half& half) {
        const Block& block = meshing_.patch.at(x, z);
        std::optional<std::size_t> below;
        for (std::size_t i = 0; i < block.size(); ++i) {
            if (meetOver(block[i].bottom, block[i].top, half)) continue;
            if (!meetOver(below ? block[*below].top : level(worldBottom), block[i].bottom, half)) {
                if (below) face(x, z, {block, *below, true}, half);
                face(x, z, {block, i, false}, half);
            }
            below = i;
        }
        if (below) face(x, z, {block, *below, true}, half);
        for (const int corner : half.corners) open_.add(below ? fromUnits(block[*below].top[corner]) : minHeight);
    }

    Interval open() const { return open_; }

private:
    struct Shared {
        int height;
        bool isFloor;
        int tile;
        uint32_t vertex;
    };

    void face(int x, int z, const Surface& surface, const Half& half) {
        const auto [right, next, last] = half.corners;
        const Plane plane = planeOf(surface.heights(), half);
        const Vec3 up{-plane.dx, double(cell_), -plane.dz}, normal = surface.isFloor ? up : -up;
        const std::vector<uint32_t> first = chain(x, z, surface, right, next, normal);
        const std::vector<uint32_t> second = chain(x, z, surface, right, last, normal);
        const auto triangle = [&](uint32_t a, uint32_t b, uint32_t c) {
            surface.isFloor ? meshing_.out.triangle(Floors, a, b, c) : meshing_.out.triangle(Walls, a, c, b);
        };
        triangle(cornerVertex(x, z, surface, right, normal), first[0], second[0]);
        for (std::size_t i = 1; i < first.size(); ++i) triangle(first[i - 1], first[i], second[0]);
        for (std::size_t i = 1; i < second.size(); ++i) triangle(first.back(), second[i], second[i - 1]);
        if (!surface.isFloor) return;

        GroupMesh& mesh = meshing_.out.mesh;
        for (const int corner : half.corners) mesh.floorHeights.add(fromUnits(surface.heights()[corner]));
        mesh.floorDx.add(plane.dx / cell_);
        mesh.floorDz.add(plane.dz / cell_);
        if (cell_ == 1) addTrimmings(meshing_, x, z, surface.slab, half);
    }

    // The vertices along a side after corner `from`: where the next block's surfaces cross this one, then corner `to`.
    std::vector<uint32_t> chain(int x, int z, const Surface& surface, int from, int to, const Vec3& normal) {
        const Edge edge(meshing_.patch, x, z, (from ^ to) == 2 ? from & 1 : 2 + (from >> 1));
        std::vector<Edge::Crossing> crossings;
        for (const Slab& slab : edge.other)
            for (const Corners& other : {slab.bottom, slab.top})
                if (const auto crossing = edge.crossing(edge.ownLine(surface.heights()), edge.otherLine(other)))
                    crossings.push_back(*crossing);
        std::ranges::sort(crossings, {}, [&](const Edge::Crossing& at) { return from < to ? at.along : -at.along; });
        std::vector<uint32_t> vertices;
        for (const Edge::Crossing& crossing : crossings)
            vertices.push_back(ownVertex(crossing.point, surface, from, normal));
        vertices.push_back(cornerVertex(x, z, surface, to, normal));
        return vertices;
    }

    const Paint& paintOf(const Surface& surface) const { return meshing_.world.palette[surface.material()]; }
    int tileOf(const Surface& surface) const {
        return surface.isFloor ? paintOf(surface).tile : paintOf(surface).sideTile;
    }
    Vec3 colorOf(const Surface& surface, const Point& point) const {
        const Vec3 at = point.inBlocks();
        return surface.isFloor ? meshing_.colorAt(paintOf(surface), at.x, at.z) : paintOf(surface).side;
    }

    uint32_t ownVertex(const Point& point, const Surface& surface, int corner, const Vec3& normal) {
        const Paint& paint = paintOf(surface);
        return meshing_.out.groundVertex(point, {colorOf(surface, point), normal, paint.glow, surface.skyAt(corner)},
                                         paint.side, paint, tileOf(surface));
    }

    // Smooth surfaces that meet at a corner share a vertex, which has the mean of their looks.
    uint32_t cornerVertex(int x, int z, const Surface& surface, int corner, const Vec3& normal) {
        x += corner & 1, z += corner >> 1;
        const int height = surface.heights()[corner], tile = tileOf(surface);
        const Point point{x * cell_ * stepsPerBlock, height * stepsPerBlock / unitsPerBlock, z * cell_ * stepsPerBlock};
        if (!paintOf(surface).smooth) return ownVertex(point, surface, corner, normal);
        std::vector<Shared>& made = shared_[z * gridSide + x];
        for (const Shared& shared : made)
            if (shared.height == height && shared.isFloor == surface.isFloor && shared.tile == tile)
                return shared.vertex;

        Look sum{.sky = 0};
        Vec3 side, color;
        int count = 0, colored = -1;
        for (int around = 0; around < 4; ++around) {
            const Block& block = meshing_.patch.at(x - (around & 1), z - (around >> 1));
            for (std::size_t i = 0; i < block.size(); ++i) {
                const Surface other{block, i, surface.isFloor};
                if (other.heights()[around] != height || !paintOf(other).smooth || tileOf(other) != tile) continue;
                if (!(surface.isFloor ? hasFloor(block, i) : hasCeiling(block, i))) continue;
                if (std::exchange(colored, other.material()) != other.material()) color = colorOf(other, point);
                sum = {sum.color + color, sum.normal + other.normal(cell_), sum.glow + paintOf(other).glow,
                       sum.sky + other.skyAt(around)};
                side += paintOf(other).side;
                ++count;
            }
        }
        const Look look{sum.color / count, sum.normal, sum.glow / count, sum.sky / count};
        made.push_back({height, surface.isFloor, tile,
                        meshing_.out.groundVertex(point, look, side / count, paintOf(surface), tile)});
        return made.back().vertex;
    }

    Meshing& meshing_;
    int cell_;
    std::array<std::vector<Shared>, gridSide * gridSide> shared_;
    Interval open_;
};

// Negative where the ground stands above the water. Gives the sky's light there too.
std::pair<double, double> depthAt(const Block& block, int corner, double water) {
    std::size_t under = 0;
    while (under < block.size() && fromUnits(block[under].bottom[corner]) <= water) ++under;
    return {water - (under ? fromUnits(block[under - 1].top[corner]) : minHeight), skyUnder(block, under, corner)};
}

}  // namespace

void addFloors(Meshing& meshing) {
    FloorMaker maker(meshing);
    meshing.out.mesh.lowestSurface = maxHeight;
    for (int z = 0; z < groupSide; ++z)
        for (int x = 0; x < groupSide; ++x) {
            const Block& block = meshing.patch.at(x, z);
            if (block.empty()) meshing.out.mesh.lowestSurface = minHeight;
            for (int i = 0; i < 2 && !block.empty(); ++i) maker.addHalf(x, z, halvesOf(block)[i]);
        }
    meshing.out.mesh.lowestSurface = std::min(meshing.out.mesh.lowestSurface, maker.open().low);
}

void addWater(Meshing& meshing) {
    const double water = *meshing.world.water;
    // An odd step is never level with the ground.
    const int y = toUnits(water) * stepsPerBlock / unitsPerBlock - 1, length = meshing.patch.key.cell() * stepsPerBlock;
    std::array<std::optional<uint32_t>, gridSide * gridSide> made;
    const auto vertexAt = [&](int x, int z) {
        std::optional<uint32_t>& vertex = made[z * gridSide + x];
        if (vertex) return *vertex;
        std::pair deepest{minHeight, 1.0};
        for (int around = 0; around < 4; ++around)
            deepest = std::max(deepest, depthAt(meshing.patch.at(x - (around & 1), z - (around >> 1)), around, water));
        return *(vertex = meshing.out.waterVertex({x * length, y, z * length}, deepest.first, deepest.second));
    };
    for (int z = 0; z < groupSide; ++z)
        for (int x = 0; x < groupSide; ++x) {
            const auto isWet = [&](int corner) { return depthAt(meshing.patch.at(x, z), corner, water).first > 0; };
            if (std::ranges::none_of(std::array{0, 1, 2, 3}, isWet)) continue;
            const std::array at{vertexAt(x, z), vertexAt(x + 1, z), vertexAt(x, z + 1), vertexAt(x + 1, z + 1)};
            meshing.out.triangle(Water, at[0], at[2], at[1]);
            meshing.out.triangle(Water, at[3], at[1], at[2]);
        }
}

}  // namespace corsac::terrain
