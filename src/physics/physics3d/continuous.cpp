// Keeps bodies from passing through things between one step and the next.

#include "physics3d/collide.hpp"
#include "physics3d/step.hpp"

namespace corsac::physics3d {

namespace {

bool canStop(const Part& other, const Part& part) {
    return !other.sensor && (!other.body->isDynamic() || part.body->continuous) && mayCollide(part, other);
}

// The other has already moved, so a sweep starts from where the body was in relation to it.
Vector driftOf(const Part& other) {
    return other.body->rigid.getLinearVelocity() * other.body->world->clock.fixedStep();
}

void setCenter(BodyState& body, const Transform& center) {
    body.rigid.setCenterOfMassTransform(center);
    body.follow();
}

void sweepPiece(const Convex& own, const Vector& origin, const Vector& motion, const Part& other, double& most) {
    const Convex core = own.core();
    other.along(origin, own.bounds(), motion, most, [&](const Convex& piece) {
        const std::optional<Impact> impact = sweep(core, motion, piece, most);
        if (!impact || impact->fraction == 0 || (other.oneWay && !isHeldBy(other, impact->normal, 0, 0))) return;
        // A graze is left to the contacts, since stopping loses the rest of the step.
        if (-impact->normal.dot(motion) * (1 - impact->fraction) > own.inner / 4) most = impact->fraction;
    });
}

// It stops just inside what it meets, with its speed, and the next step's contact makes it bounce or slide.
void stopAtFirstImpact(BodyState& body, const Transform& from) {
    const Vector start = from * body.massFrame.getOrigin(), motion = body.center() - start;
    double most = 1;
    Vector drift = zero;
    for (const Part& part : body.parts) {
        if (part.sensor) continue;
        const Transform began = from * part.offset, local(began.getBasis(), began.getOrigin() - start);
        body.world->partsAlong(part.pieces->bounds.placed(began), motion, 1, [&](const Part& other) {
            if (!canStop(other, part)) return;
            const Vector moved = driftOf(other);
            const double before = most;
            for (const Convex& piece : part.geometry->solid().convexes())
                sweepPiece(piece.placed(local), start + moved, motion - moved, other, most);
            if (most < before) drift = moved;
        });
    }
    if (most < 1)
        setCenter(body,
                  Transform(from.getBasis() * body.massFrame.getBasis(), start + motion * most + drift * (1 - most)));
}

struct Crossing {
    Vector normal, velocity;  // of the surface
    double depth;             // of a point a little ahead of the one that crossed it
};

std::optional<Crossing> firstCrossing(const Part& part, const Vector& from, const Vector& to, double clearance) {
    std::optional<Crossing> first;
    double most = 1;
    part.body->world->partsAlong(Box::around(from, all(1e-9)), to - from, 1, [&](const Part& other) {
        if (!canStop(other, part)) return;
        const Vector start = from + driftOf(other);
        const btMatrix3x3& basis = other.place.getBasis();
        const auto impact = other.pieces->shoot(other.place.invXform(start), (to - start) * basis, most);
        if (!impact || impact->fraction == 0) return;
        const Vector normal = basis * impact->normal;
        if (other.oneWay && !isHeldBy(other, normal, 0, 0)) return;
        most = impact->fraction;
        first = {normal, other.body->rigid.getLinearVelocity(), (start - to).dot(normal) * (1 - most) + clearance};
    });
    return first;
}

// Puts it back in front of a surface that the middle of any piece has crossed. Gives false if none has.
bool undoCrossing(BodyState& body, const Transform& from) {
    for (const Part& part : body.parts) {
        if (part.sensor) continue;
        for (const Convex& piece : part.geometry->solid().convexes()) {
            const auto crossing = firstCrossing(part, from * (part.offset * piece.center()),
                                                part.place * piece.center(), piece.inner / 2);
            if (!crossing) continue;
            const Vector& normal = crossing->normal;
            const Vector velocity = body.rigid.getLinearVelocity();
            body.rigid.setLinearVelocity(velocity -
                                         normal * std::min((velocity - crossing->velocity).dot(normal), 0.0));
            setCenter(body, translation(normal * crossing->depth) * body.rigid.getWorldTransform());
            return true;
        }
    }
    return false;
}

}  // namespace

// A sweep misses what the body already presses on, and what it turns into. Contacts push each piece towards its own
// middle, so it is enough that no middle gets through.
void stopTunnelling(BodyState& body, const Transform& from, bool isFast) {
    if (isFast) stopAtFirstImpact(body, from);
    for (int i = 0; i < 4; ++i)
        if (!undoCrossing(body, from)) return;
    setCenter(body, from * body.massFrame);
}

}  // namespace corsac::physics3d
