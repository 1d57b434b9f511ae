#include "base/fail.hpp"
#include "base/pace.hpp"
#include "physics3d/joints.hpp"
#include "physics3d/land.hpp"
#include "physics3d/step.hpp"
#include "physics3d/vehicle.hpp"

namespace corsac::physics3d {

namespace {

constexpr const char* newWorld = "physics3d.new";

void wakeAll(const WorldState& world) {
    world.bodies.each([](BodyState& body) {
        if (body.isDynamic()) body.wake();
    });
}

// Gives kinematic bodies the velocities that bring them to where they were sent, in that time.
void steerKinematics(WorldState& world, double time) {
    for (const std::shared_ptr<BodyState>& body : world.active) {
        if (body->destination) body->rigid.setLinearVelocity((*body->destination - body->place.getOrigin()) / time);
        if (!body->facing) continue;
        const btQuaternion turn = *body->facing * body->place.getRotation().inverse();
        const Vector axis = Vector(turn.x(), turn.y(), turn.z()) * (turn.w() < 0 ? -1 : 1);
        body->rigid.setAngularVelocity(unit(axis, zero) * (2 * std::atan2(axis.length(), std::abs(turn.w())) / time));
    }
}

// They keep the velocity that brought them there until the next step, for the game to read.
void stopKinematics(WorldState& world) {
    for (const std::shared_ptr<BodyState>& body : world.active) {
        if (body->destination && body->destination->distance2(body->place.getOrigin()) < 1e-16)
            body->destination.reset(), body->rigid.setLinearVelocity(zero);
        if (body->facing && std::abs(body->facing->dot(body->place.getRotation())) > 1 - 1e-15)
            body->facing.reset(), body->rigid.setAngularVelocity(zero);
    }
}

}  // namespace

WorldState::WorldState(const WorldOptions& options)
    : clock(options.fixedStep, options.maxSteps, newWorld), layers(options.layers, newWorld),
      gravity(in(physics::finite(options.gravity, newWorld, "gravity", 1e6))), iterations(options.iterations),
      maySleep(options.sleep) {
    physics::within(iterations, 1, 1000, newWorld, "iterations");
}

World::World(const WorldOptions& options)
    : state_(std::make_shared<std::unique_ptr<WorldState>>(std::make_unique<WorldState>(options))) {}

WorldState& World::live(const char* call) const {
    if (!state_ || !*state_) fail("{}: the world was released; make it again, or release it later", call);
    return **state_;
}

void World::release() {
    if (state_) state_->reset();
}

int World::step(double dt) {
    const pace::PhysicsTimer timer;
    WorldState& world = live("world:step");
    const physics::Clock::Plan plan = world.clock.advance(dt, "world:step");
    world.contacts.clear(), world.brokenJoints.clear();
    world.contacts.swap(world.nextContacts);
    world.ids.beginStep();
    for (const std::shared_ptr<BodyState>& body : world.forced) {
        body->meanForce += (std::exchange(body->force, zero) - body->meanForce) * plan.forceWeight;
        body->meanTorque += (std::exchange(body->torque, zero) - body->meanTorque) * plan.forceWeight;
    }
    if (plan.steps == 0) return 0;

    stopKinematics(world);
    // The game's own time is ahead by the remainder, so a platform that is sent on in every frame moves evenly.
    steerKinematics(world, plan.steps * world.clock.fixedStep() + world.clock.remainder());
    for (int i = 0; i < plan.steps; ++i) {
        if (i == plan.drawnFrom)
            for (const std::shared_ptr<BodyState>& body : world.active) body->previous = body->place;
        takeStep(world);
    }
    for (const std::shared_ptr<BodyState>& body : world.forced)
        body->meanForce = body->meanTorque = zero, body->isForced = false;
    world.forced.clear();
    return plan.steps;
}

double World::interpolation() const { return live("world:interpolation").clock.interpolation(); }
double World::time() const { return live("world:time").clock.time(); }
Vec3 World::gravity() const { return out(live("world:gravity").gravity); }

void World::setGravity(Vec3 gravity) {
    WorldState& world = live("world:setGravity");
    const Vector given = in(physics::finite(gravity, "world:setGravity", "gravity", 1e6));
    if (std::exchange(world.gravity, given) != given) wakeAll(world);
}

void World::setSleep(bool sleep) {
    WorldState& world = live("world:setSleep");
    if (std::exchange(world.maySleep, sleep) && !sleep) wakeAll(world);
}

void World::setCollides(std::string_view layerA, std::string_view layerB, bool collides) {
    constexpr const char* call = "world:setCollides";
    WorldState& world = live(call);
    const int a = world.layers.index(layerA, call), b = world.layers.index(layerB, call);
    if (world.layers.collides(a, b) == collides) return;
    world.layers.setCollides(a, b, collides);
    world.bodies.each([&](BodyState& body) {
        if (std::ranges::any_of(body.parts, [&](const Part& part) { return part.layer == a; })) body.refilter();
    });
}

bool World::collides(std::string_view layerA, std::string_view layerB) const {
    constexpr const char* call = "world:collides";
    physics::Layers layers = live(call).layers;
    const int a = layers.index(layerA, call);
    return layers.collides(a, layers.index(layerB, call));
}

Body World::body(const BodyOptions& options) { return makeBody(live("world:body"), options); }
Character World::character(const CharacterOptions& options) { return makeCharacter(live("world:character"), options); }
Joint World::joint(const JointOptions& options) { return makeJoint(live("world:joint"), options); }
Vehicle World::vehicle(const VehicleOptions& options) { return makeVehicle(live("world:vehicle"), options); }

Body World::terrain(const terrain::Terrain& terrain, const TerrainOptions& options) {
    return makeLand(live("world:terrain"), terrain, options);
}

std::vector<Body> World::bodies(const Filter& filter) const {
    WorldState& world = live("world:bodies");
    const Sieve sieve(world, filter, "world:bodies");
    std::vector<Body> found;
    world.bodies.each([&](BodyState& body) {
        if (sieve.passes(body)) found.push_back(body.handle());
    });
    return found;
}

int World::bodyCount() const { return static_cast<int>(live("world:bodyCount").bodies.size()); }

std::vector<Joint> World::joints() const {
    std::vector<Joint> found;
    live("world:joints").joints.each([&](JointState& joint) { found.emplace_back(joint.shared_from_this()); });
    return found;
}

std::span<const Contact> World::contacts() const { return live("world:contacts").contacts; }
std::span<const Joint> World::brokenJoints() const { return live("world:brokenJoints").brokenJoints; }

void World::beginTracking() { live(newWorld).ids.beginTracking(); }
std::int64_t World::takeForgotten() { return state_ && *state_ ? (*state_)->ids.takeForgotten() : 0; }

}  // namespace corsac::physics3d
