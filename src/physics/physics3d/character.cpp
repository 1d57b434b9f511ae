// A character's velocity, and what it does to the bodies round it. mover.cpp finds where it can go.

#include "base/fail.hpp"
#include "physics3d/land.hpp"
#include "physics3d/mover.hpp"
#include "physics3d/step.hpp"

namespace corsac::physics3d {

namespace {

// How quickly a shove fades on the ground, as a body's damping.
constexpr double footGrip = 8;

Walker& walkerOf(const Character& character, const char* call) {
    Walker* walker = character.live(call).walker.get();
    if (!walker) fail("{}: the body is not a character; make one with world:character", call);
    return *walker;
}

void forgetLostGround(Walker& walker) {
    const BodyState* ground = walker.ground.get();
    if (ground && (!ground->isEnabled || ground->jumps != walker.groundJumps))
        walker.ground.reset(), walker.riding = zero;
}

// The solver has treated it as a body of its mass, in each contact from the side.
void takeBlows(BodyState& body) {
    for (const Pair* pair : body.parts[0].pairs)
        if (pair->solvedIn == body.world->stepNumber && pair->isSideways())
            body.walker->shove(across(pair->normal, upwards) * (-pair->impulse / body.mass));
}

// It pushes level with the other's centre of mass, so that a crate slides and does not tip.
void pushAside(const Mover::Block& wall, const Vector& velocity, double most, double dt) {
    BodyState& other = *wall.part->body;
    const Vector way = unit(across(-wall.normal, upwards), zero);
    const Vector point(wall.point.x(), other.center().y(), wall.point.z());
    const double lacking = (velocity - other.velocityAt(point)).dot(way);
    if (!other.isDynamic() || lacking <= 0 || most == 0) return;
    const double force = std::min(lacking / (other.rigid.computeImpulseDenominator(point, way) * dt), most);
    other.rigid.applyForce(way * force, point - other.center());
    other.wake();
}

// Something much lighter would shoot out from under its whole weight.
void weighDown(const BodyState& body, double gravity) {
    BodyState* ground = body.walker->ground.get();
    if (!ground || !ground->isDynamic()) return;
    const Vector& point = body.walker->groundPoint;
    const double bearable = 2 / ground->rigid.computeImpulseDenominator(point, upwards);
    ground->rigid.applyForce(upwards * (gravity * std::min(body.mass, bearable)), point - ground->center());
    ground->wake();
}

void arrive(BodyState& body, Vector position) {
    position.setMin(all(physics::reach)), position.setMax(all(-physics::reach));
    body.stirs = position != body.place.getOrigin();
    body.put(Transform(body.place.getBasis(), position));
}

}  // namespace

void Walker::leaveGround() {
    carried += across(riding, upwards);
    velocity.setY(velocity.y() + std::max(riding.y(), 0.0));
    riding = zero, isGrounded = false;
    ground.reset();
}

void Walker::shove(const Vector& change) {
    carried = limited(carried + across(change, upwards), maxSpeed);
    velocity.setY(std::clamp(velocity.y() + change.y(), -maxSpeed, maxSpeed));
}

void stepWalker(BodyState& body, double dt) {
    Walker& walker = *body.walker;
    Mover mover(body);
    forgetLostGround(walker);
    if (walker.ground) {
        const Vector moved = walker.ground->place * walker.anchor - walker.groundPoint;
        walker.riding = limited(moved / dt, maxSpeed), walker.groundPoint += moved;
        if (walker.ground->type != BodyType::Static) mover.ride(moved, *walker.ground);
    }
    mover.escape(dt);
    takeBlows(body);
    walker.shove(body.meanForce * (dt / body.mass));

    const double gravity = body.world->gravity.y() * body.gravityScale, before = walker.velocity.y();
    double after = before + gravity * dt;
    for (const Part* land : body.world->lands) {
        const double share = land->body->land->submerged(body).share;
        after = (after - gravity * body.buoyancy * share * dt) * std::exp(-land->body->land->drag * share * dt);
        walker.carried *= std::exp(-land->body->land->drag * share * dt);
    }
    walker.velocity.setY(std::clamp(after, -maxSpeed, maxSpeed));
    const bool wasGrounded = walker.isGrounded;
    const Vector wanted = across(walker.velocity, upwards) + walker.carried;
    mover.travel((wanted + upwards * ((before + walker.velocity.y()) / 2)) * dt);

    for (const Mover::Block& wall : mover.walls) {
        pushAside(wall, wanted, walker.pushForce / static_cast<double>(mover.walls.size()), dt);
        const Vector facing = unit(across(wall.normal, upwards), zero);
        walker.carried -= facing * std::min(walker.carried.dot(facing), 0.0);
    }
    if (walker.isGrounded || walker.isOnCeiling) walker.velocity.setY(0);
    if (walker.isGrounded)
        walker.carried *= wasGrounded && walker.carried.length2() > 1e-6 ? std::exp(-footGrip * dt) : 0;
    walker.airTime = walker.isGrounded ? 0 : walker.airTime + dt;
    walker.dropTime -= dt;
    walker.moved = (mover.position - body.place.getOrigin()) / dt;
    walker.moved.setY(walker.velocity.y() + walker.riding.y());
    weighDown(body, gravity);
    body.rigid.setLinearVelocity(walker.carried + walker.riding);
    arrive(body, mover.position);
}

Character makeCharacter(WorldState& world, const CharacterOptions& options) {
    constexpr const char* call = "world:character";
    auto body = std::make_shared<BodyState>();
    body->type = BodyType::Kinematic;
    body->place = translation(in(physics::finite(options.position, call, "position")));
    body->givenMass = physics::within(options.mass, 1e-12, 1e12, call, "mass");
    body->gravityScale = physics::finite(options.gravityScale, call, "gravityScale", 1e6);
    body->buoyancy = physics::notNegative(options.buoyancy, call, "buoyancy", 100);
    body->walker = std::make_unique<Walker>(Walker{
        .radius = physics::within(options.radius, 0.01, 1000, call, "radius"),
        .height = options.height,
        .minGroundY = std::cos(physics::within(options.maxSlope, 0, 1.55, call, "maxSlope")) - 1e-6,
        .stepHeight = physics::notNegative(options.stepHeight, call, "stepHeight", 1000),
        .snap = physics::notNegative(options.snap, call, "snap", 1000),
        .pushForce = physics::notNegative(options.pushForce, call, "pushForce", physics::strongest),
    });
    body->parts = partsOf(world,
                          {.capsule = Capsule{options.radius, options.height},
                           .friction = 0,
                           .layer = options.layer,
                           .ignores = options.ignores},
                          call);
    return Character(world.adopt(std::move(body)));
}

void Character::walk(double x, double z) {
    Walker& walker = walkerOf(*this, "character:walk");
    walker.velocity = in(physics::finite({x, walker.velocity.y(), z}, "character:walk", "the velocity", 2 * maxSpeed));
}

void Character::jump(double speed) {
    Walker& walker = walkerOf(*this, "character:jump");
    walker.velocity.setY(physics::finite(speed, "character:jump", "the speed", maxSpeed));
    if (speed > 0) walker.leaveGround();
    walker.moved.setY(walker.velocity.y());
}

bool Character::drop() {
    Walker& walker = walkerOf(*this, "character:drop");
    if (!walker.ground || !walker.isOnOneWay) return false;
    walker.dropsThrough = walker.ground->id, walker.dropTime = 0.1;
    return true;
}

Vec3 Character::move(Vec3 motion) {
    Walker& walker = walkerOf(*this, "character:move");
    const Vector given = in(physics::finite(motion, "character:move", "the motion", 1e4));
    BodyState& body = *state();
    if (!body.isEnabled) return {};
    const Vector from = body.place.getOrigin();
    Mover mover(body);
    mover.escape(0);
    mover.travel(given);
    if (given.y() < 0) walker.dropTime = 0;
    arrive(body, mover.position);
    body.previous.getOrigin() += body.place.getOrigin() - from;
    return out(body.place.getOrigin() - from);
}

bool Character::isGrounded() const { return walkerOf(*this, "character:isGrounded").isGrounded; }

std::optional<Ground> Character::ground() const {
    const Walker& walker = walkerOf(*this, "character:ground");
    if (!walker.ground || !walker.ground->world) return {};
    return Ground{Body(walker.ground), out(walker.groundNormal + zero)};
}

double Character::airTime() const { return walkerOf(*this, "character:airTime").airTime; }
bool Character::isOnWall() const { return walkerOf(*this, "character:isOnWall").isOnWall; }
bool Character::isOnCeiling() const { return walkerOf(*this, "character:isOnCeiling").isOnCeiling; }

}  // namespace corsac::physics3d
