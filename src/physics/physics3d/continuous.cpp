// Keeps fast bodies from passing through things. A body is stopped just inside what it meets, with its speed, and the
// next step's contact makes it bounce or slide.

#include "physics3d/collide.hpp"
#include "physics3d/step.hpp"

namespace corsac::physics3d {

namespace {

// `motion` is relative to the other part.
void sweepPiece(const Convex& own, const Vector& origin, const Vector& motion, const Part& other, double& most) {
    const Convex core = own.core();
    other.along(origin, own.bounds(), motion, most, [&](const Convex& piece) {
        std::optional<Impact> impact = sweep(core, motion, piece, most);
        // If it already presses on the piece, only its middle has to be kept out.
        if (impact && impact->fraction == 0)
            impact = sweep(Convex::round(own.inner / 4).placed(translation(own.center())), motion, piece, most);
        if (!impact || impact->fraction == 0) return;
        if (other.oneWay && !isHeldBy(other, impact->normal, 0, 0)) return;
        // A graze is left to the contacts, since stopping loses the rest of the step.
        if (-impact->normal.dot(motion) * (1 - impact->fraction) > own.inner / 4) most = impact->fraction;
    });
}

}  // namespace

void stopTunnelling(BodyState& body, const Transform& from) {
    const Vector start = from * body.massFrame.getOrigin(), motion = body.center() - start;
    const double dt = body.world->clock.fixedStep();
    double most = 1;
    Vector drift = zero;
    for (const Part& part : body.parts) {
        if (part.sensor) continue;
        const Transform began = from * part.offset, local(began.getBasis(), began.getOrigin() - start);
        const double whole = 1;
        body.world->partsAlong(part.pieces->bounds.placed(began), motion, whole, [&](const Part& other) {
            if (other.sensor || (other.body->isDynamic() && !body.continuous) || !mayCollide(part, other)) return;
            // The other has already moved, so the sweep starts from where this body was in relation to it.
            const Vector moved = other.body->rigid.getLinearVelocity() * dt;
            const double before = most;
            for (const Convex& piece : part.geometry->solid().convexes())
                sweepPiece(piece.placed(local), start + moved, motion - moved, other, most);
            if (most < before) drift = moved;
        });
    }
    if (most == 1) return;
    body.rigid.setCenterOfMassTransform(
        Transform(from.getBasis() * body.massFrame.getBasis(), start + motion * most + drift * (1 - most)));
    body.follow();
}

}  // namespace corsac::physics3d
