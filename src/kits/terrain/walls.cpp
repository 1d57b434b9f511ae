// A wall is where a slab of one block lies beside a gap of the next: the overlap of two trapezia. Its outline takes in
// every point that any other face has on it, so that no edge ends in the middle of another.

#include "terrain/edge.hpp"
#include "terrain/mesher.hpp"

namespace corsac::terrain {

namespace {

using Line = Edge::Line;

struct Band {
    Line low, high;
};

class WallMaker {
public:
    WallMaker(Meshing& meshing, int x, int z, int side)
        : meshing_(meshing), edge_(meshing.patch, x, z, side), side_(side) {
        const auto outside = [](int coordinate) { return coordinate < 0 || coordinate >= groupSide; };
        onBorder_ = outside(x + sideSteps[side][0]) || outside(z + sideSteps[side][1]);
    }

    void make() {
        const Block& other = edge_.other;
        for (const Slab& slab : edge_.own) {
            Line below{worldBottom, worldBottom};
            for (std::size_t i = 0; i < other.size(); ++i) {
                const Band solid{edge_.otherLine(other[i].bottom), edge_.otherLine(other[i].top)};
                face(Walls, slab, {below, solid.low}, i);
                if (onBorder_) face(FirstSeam + side_, slab, solid, other.size());
                below = solid.high;
            }
            face(Walls, slab, {below, {worldTop, worldTop}}, other.size());
        }
    }

private:
    // `roof` is the first of the other block's slabs that shade it.
    void face(int section, const Slab& slab, const Band& beside, std::size_t roof) {
        const Band own{edge_.ownLine(slab.bottom), edge_.ownLine(slab.top)};
        const auto under = [](const Line& a, const Line& b) { return a[0] <= b[0] && a[1] <= b[1]; };
        if (under(own.high, beside.low) || under(beside.high, own.low) || own.low == own.high ||
            beside.low == beside.high)
            return;

        // The outline runs along the bottom, up the far end, back along the top and down the near end.
        std::vector<Edge::Crossing> lower;
        for (const auto& crossing : {edge_.crossing(own.low, beside.low), edge_.crossing(own.high, beside.low),
                                     edge_.crossing(own.low, beside.high)})
            if (crossing) lower.push_back(*crossing);
        std::ranges::sort(lower, {}, &Edge::Crossing::along);
        const auto upper = edge_.crossing(own.high, beside.high);
        const std::vector<Point> near = upright(0, own, beside), far = upright(1, own, beside);

        std::vector<Point> outline;
        for (const Edge::Crossing& crossing : lower) outline.push_back(crossing.point);
        outline.insert(outline.end(), far.begin(), far.end());
        if (upper) outline.push_back(upper->point);
        outline.insert(outline.end(), near.rbegin(), near.rend());

        const Paint& paint = meshing_.world.palette[slab.material];
        const Vec3 normal{double(sideSteps[side_][0]), 0, double(sideSteps[side_][1])};
        const double sky =
            (skyUnder(edge_.other, roof, edge_.otherCorners[0]) + skyUnder(edge_.other, roof, edge_.otherCorners[1])) /
            2;
        std::vector<std::uint32_t> vertices;
        for (const Point& point : outline)
            vertices.push_back(meshing_.out.groundVertex(point, {paint.side, normal, paint.glow, sky}, paint.side,
                                                         paint, paint.sideTile));

        if (lower.empty() && !upper) return zip(section, outline, vertices, far.size());
        // A crossing lies off both ends, so a fan from it has no triangle that is only a line.
        std::rotate(vertices.begin(), vertices.begin() + (lower.empty() ? std::ssize(far) : 0), vertices.end());
        for (std::size_t i = 2; i < vertices.size(); ++i) triangle(section, vertices[0], vertices[i - 1], vertices[i]);
    }

    // The points up one end, at every height that any of the four blocks there has.
    std::vector<Point> upright(int end, const Band& own, const Band& beside) const {
        const int low = std::max(own.low[end], beside.low[end]), high = std::min(own.high[end], beside.high[end]);
        if (low > high) return {};
        std::vector points{edge_.pointAt(end, low), edge_.pointAt(end, high)};
        const auto [x, z] = edge_.gridAt(end);
        for (int corner = 0; corner < 4; ++corner)
            for (const Slab& slab : meshing_.patch.at(x - (corner & 1), z - (corner >> 1)))
                for (const int height : {slab.bottom[corner], slab.top[corner]})
                    if (height > low && height < high) points.push_back(edge_.pointAt(end, height));
        std::ranges::sort(points);
        points.erase(std::unique(points.begin(), points.end()), points.end());
        return points;
    }

    // Climbs both ends together. The first `farCount` points are those of the far end.
    void zip(int section, const std::vector<Point>& outline, const std::vector<std::uint32_t>& vertices,
             std::size_t farCount) {
        for (std::size_t far = 0, near = outline.size() - 1; far + 1 < near;) {
            const bool climbsFar = near == farCount || (far + 1 < farCount && outline[far + 1].y < outline[near - 1].y);
            triangle(section, vertices[near], vertices[far], vertices[climbsFar ? far + 1 : near - 1]);
            climbsFar ? ++far : --near;
        }
    }

    void triangle(int section, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (side_ == 1 || side_ == 2) std::swap(b, c);
        meshing_.out.triangle(section, a, b, c);
    }

    Meshing& meshing_;
    Edge edge_;
    int side_;
    bool onBorder_;
};

}  // namespace

void addWalls(Meshing& meshing) {
    for (int z = 0; z < groupSide; ++z)
        for (int x = 0; x < groupSide; ++x)
            for (int side = 0; side < 4; ++side) WallMaker(meshing, x, z, side).make();
}

}  // namespace corsac::terrain
