// Finds what has passed through a sensor between one step and the next, where a test of overlap would miss it.

#include "physics3d/step.hpp"

namespace corsac::physics3d {

namespace {

struct Passage {
    Part *part, *other;
    Impact impact;  // with its point in the world
    double speed;
};

// Of its centre of mass, in this step.
Vector travelOf(const BodyState& body) {
    if (body.beganIn != body.world->stepNumber) return zero;
    return body.place * body.massFrame.getOrigin() - body.began * body.massFrame.getOrigin();
}

// Where `part` first met `other`, had it come to where it is by that motion.
std::optional<Impact> firstMeeting(const Part& part, const Vector& motion, const Part& other) {
    const Vector end = part.place.getOrigin(), start = end - motion;
    const Box goal = other.bounds();
    std::optional<Impact> first;
    double most = 1;
    part.within(end, Box{goal.low - start, goal.high - start}.swept(-motion), [&](const Convex& own) {
        other.along(start, own.bounds(), motion, most, [&](const Convex& piece) {
            if (const auto impact = sweep(own, motion, piece, most)) first = impact, most = impact->fraction;
        });
    });
    if (first) first->point += start;
    return first;
}

}  // namespace

// For two parts to pass through each other unseen, one of them must travel further than it is thick.
void senseCrossings(BodyState& body) {
    const Vector travel = travelOf(body);
    std::vector<Passage> passages;
    for (Part& part : body.parts) {
        const Vector half = part.pieces->bounds.half();
        if (travel.length() <= half[half.minAxis()]) continue;
        body.world->partsAlong(part.bounds(), -travel, 1, [&](Part& other) {
            if (part.sensor == other.sensor || !mayCollide(part, other)) return;
            const Vector motion = travel - travelOf(*other.body);
            if (motion.fuzzyZero()) return;
            if (const auto impact = firstMeeting(part, motion, other))
                passages.push_back(
                    {&part, &other, *impact, -impact->normal.dot(motion) / body.world->clock.fixedStep()});
        });
    }
    std::ranges::stable_sort(passages, {}, [](const Passage& passage) { return passage.impact.fraction; });
    for (const Passage& passage : passages) {
        Pair& pair = pairOf(*passage.part, *passage.other);
        if (pair.isTouching) continue;
        pair.point = passage.impact.point, pair.speed = passage.speed;
        pair.normal = pair.a == passage.part ? passage.impact.normal : -passage.impact.normal;
        // The next step looks again, and ends the contact if they are apart.
        pair.isFresh = false;
        report(pair, Phase::Begin, body.world->contacts);
    }
}

}  // namespace corsac::physics3d
