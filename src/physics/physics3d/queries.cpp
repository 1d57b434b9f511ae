#include "physics3d/collide.hpp"
#include "physics3d/land.hpp"

namespace corsac::physics3d {

namespace {

// Keeps the hit with the least measure. Of equal ones it keeps that of the oldest body.
struct Nearest {
    double most;
    Part* part = nullptr;
    Vector point = zero, normal = zero;

    void offer(Part& other, double measure, const Vector& at, const Vector& facing) {
        if (measure > most) return;
        if (part && measure == most &&
            std::pair(other.body->id, other.number) >= std::pair(part->body->id, part->number))
            return;
        *this = {measure, &other, at, facing};
    }

    std::optional<Hit> hit(double fraction, double distance) const {
        if (!part) return {};
        // Adding zero turns -0 into 0.
        return Hit{part->body->handle(), out(point), out(normal + zero), fraction, distance, part->number};
    }
};

void shootAt(Part& part, const Vector& from, const Vector& motion, Nearest& nearest) {
    const btMatrix3x3& basis = part.place.getBasis();
    if (const auto impact = part.pieces->shoot(part.place.invXform(from), motion * basis, nearest.most))
        nearest.offer(part, impact->fraction, from + motion * impact->fraction, basis * impact->normal);
}

Part probeOf(WorldState& world, const ShapeOptions& shape, const Vector& position, const char* call) {
    Part probe = partOf(world, shape, call);
    probe.pieces = &probe.geometry->solid();
    probe.place = translation(position) * probe.offset;
    return probe;
}

bool buries(const Part& part, const Vector& point) { return part.body->land && part.body->land->holds(point); }

std::vector<Body> overlapping(const WorldState& world, const Part& probe, const Sieve& sieve) {
    std::vector<BodyState*> found;
    world.partsWithin(probe.bounds(), [&](Part& part) {
        if (sieve.passes(part) && (buries(part, probe.place.getOrigin()) || gapBetween(probe, part, 0)))
            found.push_back(part.body);
    });
    return inOrder(std::move(found));
}

}  // namespace

Sieve::Sieve(const WorldState& world, const Filter& filter, const char* call)
    : filter_(filter), layers_(world.layers.filter(filter.layers, filter.ignores, call)) {}

bool Sieve::admits(const BodyState& body) const {
    return filter_.type.value_or(body.type) == body.type &&
           std::ranges::none_of(filter_.except, [&](const Body& left) { return left.state().get() == &body; });
}

bool Sieve::passes(const Part& part) const {
    return (layers_ >> part.layer & 1) && (filter_.sensors || !part.sensor) && admits(*part.body);
}

bool Sieve::passes(const BodyState& body) const {
    const auto isOnLayer = [&](const Part& part) { return (layers_ >> part.layer & 1) != 0; };
    return admits(body) && (body.parts.empty() ? (layers_ & 1) != 0 : std::ranges::any_of(body.parts, isOnLayer));
}

std::optional<Hit> World::raycast(Vec3 from, Vec3 to, const Filter& filter) const {
    constexpr const char* call = "world:raycast";
    const WorldState& world = live(call);
    const Sieve sieve(world, filter, call);
    const Vector start = in(physics::finite(from, call, "the start"));
    const Vector motion = in(physics::finite(to, call, "the end")) - start;
    Nearest nearest{1};
    world.partsAlong(Box::around(start, all(1e-9)), motion, nearest.most, [&](Part& part) {
        if (sieve.passes(part)) shootAt(part, start, motion, nearest);
    });
    return nearest.hit(nearest.most, nearest.most * motion.length());
}

std::vector<Hit> World::raycastAll(Vec3 from, Vec3 to, const Filter& filter) const {
    constexpr const char* call = "world:raycastAll";
    const WorldState& world = live(call);
    const Sieve sieve(world, filter, call);
    const Vector start = in(physics::finite(from, call, "the start"));
    const Vector motion = in(physics::finite(to, call, "the end")) - start;
    std::vector<Hit> hits;
    world.partsAlong(Box::around(start, all(1e-9)), motion, 1, [&](Part& part) {
        Nearest own{1};
        if (sieve.passes(part)) shootAt(part, start, motion, own);
        if (own.part) hits.push_back(*own.hit(own.most, own.most * motion.length()));
    });
    std::ranges::sort(hits, {}, [](const Hit& hit) { return std::tuple(hit.fraction, hit.body.id(), hit.shape); });
    return hits;
}

std::optional<Hit> World::shapecast(const ShapeOptions& shape, Vec3 from, Vec3 to, const Filter& filter) const {
    constexpr const char* call = "world:shapecast";
    WorldState& world = live(call);
    const Sieve sieve(world, filter, call);
    const Vector start = in(physics::finite(from, call, "the start"));
    const Vector motion = in(physics::finite(to, call, "the end")) - start;
    const Part probe = probeOf(world, shape, zero, call);
    Nearest nearest{1};
    for (const Convex& piece : probe.geometry->solid().convexes()) {
        const Convex own = piece.placed(probe.place);
        world.partsAlong(own.bounds().placed(translation(start)), motion, nearest.most, [&](Part& part) {
            if (!sieve.passes(part)) return;
            part.along(start, own.bounds(), motion, nearest.most, [&](const Convex& other) {
                if (const auto impact = sweep(own, motion, other, nearest.most))
                    nearest.offer(part, impact->fraction, start + impact->point, impact->normal);
            });
        });
    }
    return nearest.hit(nearest.most, nearest.most * motion.length());
}

std::vector<Body> World::overlap(const ShapeOptions& shape, Vec3 position, const Filter& filter) const {
    constexpr const char* call = "world:overlap";
    WorldState& world = live(call);
    return overlapping(world, probeOf(world, shape, in(physics::finite(position, call, "the position")), call),
                       Sieve(world, filter, call));
}

std::vector<Body> World::overlapPoint(Vec3 point, const Filter& filter) const {
    constexpr const char* call = "world:overlapPoint";
    const WorldState& world = live(call);
    const Geometry speck(std::vector{Convex::round(1e-9)});
    const Part probe{.pieces = &speck, .place = translation(in(physics::finite(point, call, "the point")))};
    return overlapping(world, probe, Sieve(world, filter, call));
}

std::optional<Hit> World::nearest(Vec3 point, double maxDistance, const Filter& filter) const {
    constexpr const char* call = "world:nearest";
    const WorldState& world = live(call);
    const Sieve sieve(world, filter, call);
    const Vector from = in(physics::finite(point, call, "the point"));
    const double limit = std::min(physics::notNegative(maxDistance, call, "maxDistance", INFINITY), 4 * physics::reach);
    Nearest nearest{limit};
    // It looks close by first, so that a large limit costs only as much as the answer is far.
    for (double range = std::min(limit, 1.0);; range = std::min(4 * range, nearest.most)) {
        const Box region = Box::around(zero, all(range));
        world.partsWithin(Box::around(from, all(range)), [&](Part& part) {
            if (!sieve.passes(part)) return;
            if (buries(part, from)) nearest.offer(part, 0, from, upwards);
            part.within(from, region, [&](const Convex& piece) {
                if (const auto gap = gapBetween(Convex{}, piece, nearest.most))
                    nearest.offer(part, std::max(gap->distance, 0.0), gap->distance > 0 ? from + gap->point : from,
                                  gap->normal);
            });
        });
        if (nearest.most <= range) break;
    }
    return nearest.hit(maxDistance > 0 ? nearest.most / maxDistance : 0, nearest.most);
}

}  // namespace corsac::physics3d
