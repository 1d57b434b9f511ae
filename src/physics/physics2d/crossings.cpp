// Finds what has passed through a sensor between one step and the next, where the solver's test of overlap misses it.

#include "physics2d/pieces.hpp"

namespace corsac::physics2d {

namespace {

// What is known of two shapes, of which one is a sensor.
struct Passage {
    Piece own, other;
    ContactBook::Meeting meeting;
    double fraction = 2;   // of the step, at which they met
    bool overlap = false;  // they do now, which the solver will report
};

// By the serial numbers of the shapes.
using Passages = std::map<std::pair<std::int64_t, std::int64_t>, Passage>;

Vec2 travelOf(const BodyState& body) { return fromB2(body.body->GetWorldCenter()) - body.began; }

bool overlapNow(const Piece& a, const Piece& b) {
    return b2TestOverlap(a.fixture->GetShape(), a.edge, b.fixture->GetShape(), b.edge,
                         a.fixture->GetBody()->GetTransform(), b.fixture->GetBody()->GetTransform());
}

void followPiece(const Piece& own, Vec2 travel, double dt, Passages& passages) {
    const ShapeState& shape = own.shape();
    const Vec2 end = shape.body->placement().position;
    const Convex mover = convexOf(own, end);
    const Box box = Box::around(mover);
    alongRay(shape.body->world->tree(), end + box.center(), -travel, box.high - box.center(), [&](const void* leaf) {
        const Piece other = Piece::of(leaf);
        const ShapeState& met = other.shape();
        if (met.surface.isSensor == shape.surface.isSensor || met.body == shape.body) return 1.0;
        const Vec2 motion = travel - travelOf(*met.body), start = end - motion;
        const bool overlap = overlapNow(own, other);
        const auto impact = overlap ? std::nullopt : sweep(mover, motion, convexOf(other, start), 0, 0);
        if (!overlap && !impact) return 1.0;
        Passage& passage = passages[std::minmax(shape.serial, met.serial)];
        passage.overlap = passage.overlap || overlap;
        if (impact && impact->fraction < passage.fraction) {
            const Gap& gap = impact->gap;
            passage = {own,
                       other,
                       {start + gap.point, -gap.normal, -dot(motion, gap.normal) / dt},
                       impact->fraction,
                       passage.overlap};
        }
        return 1.0;
    });
}

// Whether the solver has them in contact already, or a joint lets them pass through each other.
bool isSettled(const ShapeState& a, const ShapeState& b) {
    for (const b2JointEdge* edge = a.body->body->GetJointList(); edge; edge = edge->next)
        if (edge->other == b.body->body && !edge->joint->GetCollideConnected()) return true;
    for (const b2ContactEdge* edge = a.body->body->GetContactList(); edge; edge = edge->next) {
        const ShapeState *one = &shapeOf(edge->contact->GetFixtureA()), *two = &shapeOf(edge->contact->GetFixtureB());
        if (edge->contact->IsTouching() && ((one == &a && two == &b) || (one == &b && two == &a))) return true;
    }
    return false;
}

}  // namespace

// For two shapes to pass through each other unseen, one of them must travel further than it is thick.
void senseCrossings(WorldState& world, double dt) {
    Passages passages;
    world.bodies.each([&](const BodyState& body) {
        const Vec2 travel = travelOf(body);
        if (travel == Vec2{}) return;
        for (const auto& shape : body.shapes) {
            const Vec2 size = shape->geometry.box.high - shape->geometry.box.low;
            if (2 * length(travel) <= std::min(size.x, size.y)) continue;
            for (b2Fixture* fixture : shape->fixtures)
                for (int edge = 0; edge < fixture->GetShape()->GetChildCount(); ++edge)
                    followPiece({fixture, edge}, travel, dt, passages);
        }
    });
    std::vector<Passage> missed;
    for (const auto& [serials, passage] : passages)
        if (!passage.overlap && !isSettled(passage.own.shape(), passage.other.shape())) missed.push_back(passage);
    std::ranges::stable_sort(missed, {}, &Passage::fraction);
    for (const Passage& passage : missed) {
        if (!world.book.ShouldCollide(passage.own.fixture, passage.other.fixture)) continue;
        world.book.meet(passage.own.shape(), passage.other.shape(), passage.meeting);
        world.book.part(passage.own.shape(), passage.other.shape());
    }
}

}  // namespace corsac::physics2d
