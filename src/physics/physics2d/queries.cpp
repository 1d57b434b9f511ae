#include "base/fail.hpp"
#include "physics2d/pieces.hpp"
#include "physics2d/sieve.hpp"

namespace corsac::physics2d {

namespace {

// Shapes that overlap by less than this only touch.
constexpr double grazing = 1e-9;

// A hit in metres.
struct Found {
    Piece piece;
    Vec2 point, normal;
    double fraction = 0;
};

Hit hitOf(const Found& found, double distance) {
    const ShapeState& shape = found.piece.shape();
    const double meter = shape.body->world->meter;
    return {shape.body->handle(), found.point * meter, Vec2{} + found.normal,
            found.fraction,       distance * meter,    shape.number};
}

// A way from one point to another, in metres.
struct Way {
    Way(const WorldState& world, Vec2 start, Vec2 end, const char* call)
        : from(finite(start, call, "the start") / world.meter),
          motion(finite(end, call, "the end") / world.meter - from) {}

    Hit hit(const Found& found) const { return hitOf(found, found.fraction * length(motion)); }

    Vec2 from, motion;
};

std::optional<Found> castRay(const Piece& piece, const Way& way, double limit) {
    b2RayCastOutput output;
    if (!piece.fixture->RayCast(&output, {toB2(way.from), toB2(way.from + way.motion), limit}, piece.edge))
        return std::nullopt;
    if (piece.fixture->GetType() == b2Shape::e_chain && isBehind(piece, convexOf(piece, way.from), {}))
        return std::nullopt;
    return Found{piece, way.from + way.motion * output.fraction, fromB2(output.normal), output.fraction};
}

// Whether the point is in one of the shape's convex pieces.
bool isInPieces(const ShapeState& shape, Vec2 point) {
    return shape.geometry.chains.empty() && std::ranges::any_of(shape.fixtures, [&](const b2Fixture* fixture) {
               return fixture->TestPoint(toB2(point));
           });
}

// A ray that starts inside a shape of several pieces would otherwise hit the seams between them.
bool startsInside(const Piece& piece, const Way& way) {
    const ShapeState& shape = piece.shape();
    if (shape.isSimple || !shape.geometry.chains.empty()) return false;
    const Vec2 local = fromB2(shape.body->body->GetLocalPoint(toB2(way.from)));
    return shape.geometry.box.contains(local) && isInPieces(shape, way.from);
}

// Whether the point is in the solid area of an outline: it is, if a ray from it first meets a border from behind.
bool isInOutlines(const ShapeState& shape, Vec2 point) {
    const Box& box = shape.geometry.box;
    if (!box.contains(fromB2(shape.body->body->GetLocalPoint(toB2(point))))) return false;
    // An odd direction keeps it from running along a grid's lines or through its corners.
    const Vec2 motion = Vec2{0.8837, 0.4681} * (1 + length(box.high - box.low));
    double nearest = 1;
    bool isInside = false;
    alongRay(shape.body->world->tree(), point, motion, {}, [&](const void* leaf) {
        const Piece piece = Piece::of(leaf);
        b2RayCastOutput output;
        if (&piece.shape() == &shape &&
            piece.fixture->RayCast(&output, {toB2(point), toB2(point + motion), nearest}, piece.edge))
            nearest = output.fraction, isInside = isBehind(piece, convexOf(piece, point), {});
        return nearest;
    });
    return isInside;
}

void eachOutlineAround(const WorldState& world, const Sieve& sieve, Vec2 point, auto&& visit) {
    for (ShapeState* shape : world.solids)
        if (!shape->fixtures.empty() && shape->body->body->IsEnabled() && sieve.passes(shape->fixtures[0]) &&
            isInOutlines(*shape, point))
            visit(*shape);
}

std::vector<Convex> piecesOf(const QueryShape& shape, double meter, const char* call) {
    const ShapeOptions options{.box = shape.box,
                               .circle = shape.circle,
                               .capsule = shape.capsule,
                               .polygon = shape.polygon,
                               .angle = shape.angle};
    if (formCount(options) != 1)
        fail("{}: the shape has {} forms; give it one of box, circle, capsule and polygon", call, formCount(options));
    return geometryOf(options, meter, call).pieces;
}

std::vector<Body> overlapping(const WorldState& world, std::span<const Convex> pieces, Vec2 at, const Sieve& sieve,
                              double most) {
    std::vector<BodyState*> found;
    for (const Convex& own : pieces)
        inBox(world.tree(), Box::around(own.placed(at)), [&](const void* leaf) {
            const Piece piece = Piece::of(leaf);
            if (sieve.passes(piece.fixture) && gapBetween(own, convexOf(piece, at)).distance < most)
                found.push_back(piece.shape().body);
        });
    if (!world.solids.empty()) {
        Vec2 sum;
        for (const Vec2 corner : pieces[0].corners()) sum += corner;
        eachOutlineAround(world, sieve, at + sum / pieces[0].count,
                          [&](ShapeState& shape) { found.push_back(shape.body); });
    }
    return handlesOf(std::move(found));
}

}  // namespace

std::vector<Body> World::bodies(const Filter& filter) const {
    const WorldState& world = live(*this, "world:bodies");
    const Sieve sieve(world, filter, "world:bodies");
    std::vector<Body> all;
    world.bodies.each([&](BodyState& body) {
        if (sieve.passes(body)) all.push_back(body.handle());
    });
    return all;
}

std::optional<Hit> World::raycast(Vec2 from, Vec2 to, const Filter& filter) const {
    constexpr const char* call = "world:raycast";
    const WorldState& world = live(*this, call);
    const Way way(world, from, to, call);
    const Sieve sieve(world, filter, call);
    Found first{.fraction = 1};
    alongRay(world.tree(), way.from, way.motion, {}, [&](const void* leaf) {
        if (const Piece piece = Piece::of(leaf); sieve.passes(piece.fixture))
            if (const auto found = castRay(piece, way, first.fraction); found && !startsInside(piece, way))
                first = *found;
        return first.fraction;
    });
    return first.piece.fixture ? std::optional(way.hit(first)) : std::nullopt;
}

std::vector<Hit> World::raycastAll(Vec2 from, Vec2 to, const Filter& filter) const {
    constexpr const char* call = "world:raycastAll";
    const WorldState& world = live(*this, call);
    const Way way(world, from, to, call);
    const Sieve sieve(world, filter, call);
    std::map<std::int64_t, Found> byShape;
    alongRay(world.tree(), way.from, way.motion, {}, [&](const void* leaf) {
        const Piece piece = Piece::of(leaf);
        const auto found = sieve.passes(piece.fixture) ? castRay(piece, way, 1) : std::nullopt;
        if (found && !startsInside(piece, way)) {
            Found& first = byShape.try_emplace(piece.shape().serial, *found).first->second;
            if (found->fraction < first.fraction) first = *found;
        }
        return 1.0;
    });
    std::vector<Hit> hits;
    for (const auto& [serial, found] : byShape) hits.push_back(way.hit(found));
    std::ranges::stable_sort(hits, {}, &Hit::fraction);
    return hits;
}

std::optional<Hit> World::shapecast(const QueryShape& shape, Vec2 from, Vec2 to, const Filter& filter) const {
    constexpr const char* call = "world:shapecast";
    const WorldState& world = live(*this, call);
    const Way way(world, from, to, call);
    const Sieve sieve(world, filter, call);
    Found first{.fraction = 2};
    for (const Convex& own : piecesOf(shape, world.meter, call)) {
        const Box box = Box::around(own);
        alongRay(world.tree(), way.from + box.center(), way.motion, box.high - box.center(), [&](const void* leaf) {
            if (const Piece piece = Piece::of(leaf); sieve.passes(piece.fixture)) {
                const Convex obstacle = convexOf(piece, way.from);
                const Gap gap = gapBetween(own, obstacle);
                // The slack lets a shape that a cast has just stopped slide on along that surface.
                const auto impact = gap.distance < -1e-6 ? Impact{0, gap} : sweep(own, way.motion, obstacle, 0, 1e-6);
                if (impact && impact->fraction < first.fraction)
                    first = {piece, way.from + impact->gap.point, impact->gap.normal, impact->fraction};
            }
            return std::min(first.fraction, 1.0);
        });
    }
    return first.piece.fixture ? std::optional(way.hit(first)) : std::nullopt;
}

std::vector<Body> World::overlap(const QueryShape& shape, Vec2 position, const Filter& filter) const {
    constexpr const char* call = "world:overlap";
    const WorldState& world = live(*this, call);
    const Vec2 at = finite(position, call, "the position") / world.meter;
    return overlapping(world, piecesOf(shape, world.meter, call), at, Sieve(world, filter, call), -grazing);
}

std::vector<Body> World::overlapPoint(Vec2 point, const Filter& filter) const {
    constexpr const char* call = "world:overlapPoint";
    const WorldState& world = live(*this, call);
    const Convex dot = Convex::disc({}, 0);
    return overlapping(world, {&dot, 1}, finite(point, call, "the point") / world.meter, Sieve(world, filter, call),
                       grazing);
}

std::optional<Hit> World::nearest(Vec2 point, double maxDistance, const Filter& filter) const {
    constexpr const char* call = "world:nearest";
    const WorldState& world = live(*this, call);
    const Vec2 at = finite(point, call, "the point") / world.meter;
    const double most =
        notNegative(maxDistance, call, "maxDistance", std::numeric_limits<double>::infinity()) / world.meter;
    const Sieve sieve(world, filter, call);
    Found best;
    double distance = most;
    const auto distanceTo = [&](const b2AABB& box) {
        return length(at - fromB2(b2Clamp(toB2(at), box.lowerBound, box.upperBound)));
    };
    const auto distancesTo = [&](const b2AABB& a, const b2AABB& b) { return Twin{distanceTo(a), distanceTo(b)}; };
    nearestFirst(world.tree(), most, distancesTo, [&](const void* leaf) {
        if (const Piece piece = Piece::of(leaf); sieve.passes(piece.fixture))
            if (const Gap gap = gapBetween(Convex::disc({}, 0), convexOf(piece, at)); gap.distance <= distance)
                best = {piece, at + gap.point, gap.normal}, distance = gap.distance;
        return std::max(distance, 0.0);
    });
    if (!best.piece.fixture) return std::nullopt;
    if (best.piece.shape().geometry.isSolid && isInOutlines(best.piece.shape(), at))
        best.normal = -best.normal, distance = -distance;
    best.fraction = most > 0 ? std::max(distance / most, 0.0) : 0;
    return hitOf(best, distance);
}

}  // namespace corsac::physics2d
