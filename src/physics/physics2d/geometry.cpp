#include "physics2d/geometry.hpp"

#include "base/fail.hpp"
#include "physics/checks.hpp"
#include "physics2d/polygons.hpp"

#include <algorithm>

namespace corsac::physics2d {

namespace {

constexpr std::size_t mostPolygonPoints = 65'536, mostChainPoints = 1 << 22;
// The solver refuses an edge of a chain that is 5 mm or shorter.
constexpr double leastEdge = 0.0051;

class GeometryBuilder {
public:
    GeometryBuilder(const ShapeOptions& options, double meter, const char* call)
        : meter_(meter), call_(call), offset_(physics::finite(options.offset, call, "offset") / meter),
          turn_(math::fromAngle(physics::finite(options.angle, call, "angle"))) {}

    void box(Vec2 size) {
        size = {side(size.x, "the box's width"), side(size.y, "the box's height")};
        add(Convex::box(size));
        setMass(size.x * size.y, {}, size.x * size.y * dot(size, size) / 12);
    }

    void circle(double radius) {
        radius = side(radius, "the circle's radius");
        capsuleInMeters(radius, 2 * radius);
    }

    void capsule(Capsule size) {
        size = physics::checked(size, leastSize * meter_, call_);
        capsuleInMeters(size.radius / meter_, size.height / meter_);
    }

    void polygon(const Points& given) {
        solid(simplified(inMeters(given, "polygon", 3, mostPolygonPoints), true, leastSize / 2), "polygon");
    }

    void hull(const Points& given) {
        solid(simplified(hullOf(inMeters(given, "hull", 3, mostChainPoints)), true, leastSize / 2), "hull");
    }

    // A chain keeps points that lie in a straight line, so that its edges have the numbers that the game expects.
    void chain(const Points& given, bool isClosed, const char* name) {
        Points points = inMeters(given, name, isClosed ? 3 : 2, mostChainPoints);
        isClosed = isClosed || (points.size() > 3 && points.front() == points.back());
        points = welded(points, isClosed, leastEdge);
        if (points.size() < (isClosed ? 3U : 2U)) {
            if (made_.isSolid) return;
            fail("{}: the {}'s points are all within {:g} of each other; spread them out", call_, name,
                 leastEdge * meter_);
        }
        place(points);
        for (const Vec2 point : points) made_.box.add(point);
        made_.chains.push_back({std::move(points), isClosed});
    }

    void outlines(const std::vector<Points>& loops) {
        std::size_t count = 0;
        for (const Points& loop : loops) count += loop.size();
        if (count > mostChainPoints)
            fail("{}: the outlines have {} points, and the limit is {}; divide them among several bodies", call_, count,
                 mostChainPoints);
        made_.isSolid = true;
        for (const Points& loop : loops) chain(loop, true, "outline");
    }

    Geometry take() { return std::move(made_); }

private:
    double side(double value, const char* name) const {
        return physics::within(value, leastSize * meter_, physics::reach, call_, name) / meter_;
    }

    Points inMeters(const Points& given, const char* name, std::size_t least, std::size_t most) const {
        if (given.size() < least || given.size() > most)
            fail("{}: the {} has {} points; pass from {} to {}", call_, name, given.size(), least, most);
        Points points = given;
        for (Vec2& point : points) point = physics::finite(point, call_, "a point of the shape") / meter_;
        return points;
    }

    void place(Points& points) const {
        for (Vec2& point : points) point = turned(point, turn_) + offset_;
    }

    void add(const Convex& piece) {
        made_.box.add(Box::around(made_.pieces.emplace_back(piece.placed(offset_, turn_))));
    }

    void setMass(double area, Vec2 center, double inertia) {
        made_.mass = {area, turned(center, turn_) + offset_, inertia};
    }

    void capsuleInMeters(double radius, double height) {
        add(Convex::capsule(radius, height));
        const double half = height / 2 - radius, disc = pi * radius * radius, middle = 4 * radius * half;
        const double toEnd = 4 * radius / (3 * pi);  // from a half disc's flat side to its centre of mass
        setMass(disc + middle, {},
                disc * (radius * radius / 2 + half * half + 2 * half * toEnd) +
                    middle * (radius * radius + half * half) / 3);
    }

    void solid(Points points, const char* name) {
        if (const std::optional<Vec2> crossing = findCrossing(points))
            fail("{}: the polygon crosses itself at {:g}, {:g}; list its points in order around its edge", call_,
                 crossing->x * meter_, crossing->y * meter_);
        const double area = signedArea(points);
        if (area < 0) std::ranges::reverse(points);
        if (std::abs(area) < leastSize * leastSize / 2)
            fail("{}: the {} has no area; pass points that go around one, or make it a chain", call_, name);
        const std::vector<Convex> pieces = convexPieces(points);
        if (pieces.empty())
            fail("{}: the polygon crosses itself at one of its corners; list its points in order around its edge",
                 call_);
        for (const Convex& piece : pieces) add(piece);

        Vec2 moment;
        double inertia = 0;
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const Vec2 a = points[i] - points[0], b = points[i + 1] - points[0];
            moment += (a + b) * (cross(a, b) / 6);
            inertia += cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b)) / 12;
        }
        const Vec2 center = moment / std::abs(area);
        setMass(std::abs(area), points[0] + center, std::max(inertia - std::abs(area) * dot(center, center), 0.0));
        place(points);
        if (pieces.size() > 1) made_.border = std::move(points);
    }

    double meter_;
    const char* call_;
    Vec2 offset_, turn_;
    Geometry made_;
};

}  // namespace

int formCount(const ShapeOptions& options) {
    return !!options.box + !!options.circle + !!options.capsule + !!options.polygon + !!options.hull + !!options.chain +
           !!options.loop + !!options.outlines;
}

Geometry geometryOf(const ShapeOptions& options, double meter, const char* call) {
    const int given = formCount(options);
    if (given == 0) fail("{}: the shape has no form; give it one, such as box = {{1, 1}} or circle = 0.5", call);
    if (given > 1) fail("{}: one shape has {} forms; give it one, and put a body's others in `shapes`", call, given);
    GeometryBuilder builder(options, meter, call);
    if (options.box) builder.box(*options.box);
    if (options.circle) builder.circle(*options.circle);
    if (options.capsule) builder.capsule(*options.capsule);
    if (options.polygon) builder.polygon(*options.polygon);
    if (options.hull) builder.hull(*options.hull);
    if (options.chain) builder.chain(*options.chain, false, "chain");
    if (options.loop) builder.chain(*options.loop, true, "loop");
    if (options.outlines) builder.outlines(*options.outlines);
    return builder.take();
}

}  // namespace corsac::physics2d
