#include "base/fail.hpp"
#include "base/pace.hpp"
#include "physics2d/for_lua.hpp"
#include "physics2d/state.hpp"

namespace corsac::physics2d {

namespace {

constexpr const char* newCall = "physics2d.new";

int checkedIterations(int count, int least, const char* call, const char* name) {
    return static_cast<int>(within(count, least, 1000, call, name));
}

// The work of one call of `step` or `stepOnce`.
class Stepper {
public:
    Stepper(std::shared_ptr<WorldState> world, int velocityIterations, int positionIterations)
        : kept_(std::move(world)), world_(*kept_), velocityIterations_(velocityIterations),
          positionIterations_(positionIterations) {}

    void run(const physics::Clock::Plan& plan, double dt) {
        const pace::PhysicsTimer timer;
        world_.ids.beginStep();
        world_.book.beginCall();
        world_.broken.clear();
        if (plan.forceWeight > 0) gatherLoads(plan.forceWeight);
        // A listener may drive more bodies, which wait for the next call.
        if (plan.steps > 0 && dt > 0) takeDriven(plan.steps * dt);
        for (int step = 0; step < plan.steps; ++step) {
            if (step > 0 && step == plan.drawnFrom) world_.bodies.each([](BodyState& body) { body.show(); });
            takeStep(dt);
        }
        for (BodyState* body : travelling_) {
            if (std::exchange(body->target, std::nullopt)) body->body->SetLinearVelocity({0, 0});
            body->body->SetAngularVelocity(0);
        }
        if (plan.steps > 0)
            world_.bodies.each([](BodyState& body) {
                body.before = body.shown;
                body.show();
            });
        world_.book.endCall();
        world_.passOnFailure();
    }

private:
    void gatherLoads(double weight) {
        for (const auto& body : world_.driven) {
            const Load load = std::exchange(body->load, {});
            Load& mean = body->meanLoad;
            mean = {math::lerp(mean.force, load.force, weight), math::lerp(mean.torque, load.torque, weight)};
        }
    }

    void takeDriven(double seconds) {
        for (const auto& body : world_.driven) {
            body->isDriven = false;
            if (!body->world) continue;
            const Load load = std::exchange(body->meanLoad, {});
            if (load.force != Vec2{} || load.torque != 0) loads_.emplace_back(body.get(), load);
            if (!body->target) continue;
            const Placement from = body->placement();
            body->body->SetLinearVelocity(toB2((body->target->position - from.position) / seconds));
            body->body->SetAngularVelocity(math::angleDifference(from.angle, body->target->angle) / seconds);
            travelling_.push_back(body.get());
        }
        world_.driven.clear();
    }

    void takeStep(double dt) {
        for (const auto& [body, load] : loads_) {
            if (body->character) knockCharacter(*body, load.force * dt);
            body->body->ApplyForceToCenter(toB2(load.force), true);
            body->body->ApplyTorque(load.torque, true);
        }
        if (dt > 0) world_.lastDt = dt;
        for (BodyState* body : world_.characters) prepareCharacter(*body);
        const bool senses = world_.hasSensors && dt > 0;
        if (senses) world_.bodies.each([](BodyState& body) { body.began = fromB2(body.body->GetWorldCenter()); });
        world_.book.beginStep();
        // Box2D would find these only once the step had moved the bodies.
        if (std::exchange(world_.needsPairs, false))
            const_cast<b2ContactManager&>(world_.solver->GetContactManager()).FindNewContacts();
        world_.solver->Step(dt, velocityIterations_, positionIterations_);
        for (BodyState* body : world_.characters)
            if (dt > 0 && body->body->IsEnabled()) stepCharacter(*body, dt);
        world_.book.endStep();
        if (senses) senseCrossings(world_, dt);
        breakJoints(world_);
    }

    std::shared_ptr<WorldState> kept_;  // since a listener may drop the game's last handle
    WorldState& world_;
    int velocityIterations_, positionIterations_;
    std::vector<std::pair<BodyState*, Load>> loads_;
    std::vector<BodyState*> travelling_;
};

int positionIterationsOf(const WorldState& world) { return std::max(world.iterations * 3 / 8, 1); }

}  // namespace

void refuseGone(const char* call, const char* what, bool wasMade) {
    if (!what) fail("{}: the world was released; make another with physics2d.new", call);
    if (!wasMade) fail("{}: the handle refers to no {}; assign it one that a world has made", call, what);
    fail("{}: the {} was destroyed, or its world is gone; ask isDestroyed before using it", call, what);
}

void requireUnlocked(const WorldState& world, const char* call) {
    if (world.isLocked)
        fail("{}: the world is in the middle of a step or a change; do this once the listener has returned", call);
}

WorldState::WorldState(const WorldOptions& options)
    : meter(within(options.meter, 0.001, 1e6, newCall, "meter")),
      maxStepDistance(within(options.maxStepDistance, 0.001, 1e6, newCall, "maxStepDistance")),
      iterations(checkedIterations(options.iterations, 1, newCall, "iterations")),
      sensesKinematic(options.sensesKinematic), clock(options.fixedStep, options.maxSteps, newCall),
      layers(options.layers, newCall) {
    const Vec2 gravity = options.gravity ? finite(*options.gravity, newCall, "gravity") / meter : Vec2{0, -9.81};
    solver = std::make_unique<b2World>(toB2(gravity));
    solver->SetMaxTranslation(maxStepDistance);
    solver->SetAllowSleeping(options.sleep);
    solver->SetContactFilter(&book);
    solver->SetContactListener(&book);
    const b2BodyDef still;
    anchor = solver->CreateBody(&still);
}

WorldState::~WorldState() { release(); }

void WorldState::release() {
    joints.each([](JointState& joint) { joint.world = nullptr; });
    bodies.each([](BodyState& body) {
        for (const auto& shape : std::exchange(body.shapes, {})) shape->body = nullptr;
        body.character.reset();
        body.bury();
    });
    solver.reset();
    book.clear();
    bodies = {}, joints = {}, characters = {}, driven = {}, solids = {}, broken = {}, listener = nullptr;
}

World::World(const WorldOptions& options) : state_(std::make_shared<WorldState>(options)) {}

physics::Ids& idsIn(const World& world) { return world.state()->ids; }

const double* shownPlacement(const Body& body) { return &body.state()->shown.position.x; }

void World::release() {
    if (!state_) return;
    requireUnlocked(*state_, "world:release");
    state_->release();
}

int World::step(double dt) {
    WorldState& world = live(*this, "world:step");
    requireUnlocked(world, "world:step");
    const physics::Clock::Plan plan = world.clock.advance(dt, "world:step");
    world.isOnClock = world.isOnClock || plan.steps > 0;
    world.solver->SetSteadiesStacks(true);
    Stepper(state_, world.iterations, positionIterationsOf(world)).run(plan, world.clock.fixedStep());
    return plan.steps;
}

void World::stepOnce(double dt, std::optional<int> velocityIterations, std::optional<int> positionIterations) {
    constexpr const char* call = "world:stepOnce";
    WorldState& world = live(*this, call);
    requireUnlocked(world, call);
    // The solver divides by it.
    if (within(dt, 0, 1, call, "dt") < 1e-9) dt = 0;
    Stepper stepper(
        state_, checkedIterations(velocityIterations.value_or(world.iterations), 0, call, "velocityIterations"),
        checkedIterations(positionIterations.value_or(positionIterationsOf(world)), 0, call, "positionIterations"));
    world.solver->SetSteadiesStacks(!velocityIterations);
    world.ownTime += dt;
    world.isOnClock = false;
    stepper.run({.steps = 1, .forceWeight = dt > 0 ? 1.0 : 0.0}, dt);
}

double World::time() const {
    const WorldState& world = live(*this, "world:time");
    return world.clock.time() + world.ownTime;
}

double World::interpolation() const { return live(*this, "world:interpolation").interpolation(); }
std::span<const Contact> World::contacts() const { return live(*this, "world:contacts").book.list(); }
std::span<const Joint> World::brokenJoints() const { return live(*this, "world:brokenJoints").broken; }
bool World::isLocked() const { return state_ && state_->isLocked; }
int World::bodyCount() const { return static_cast<int>(live(*this, "world:bodyCount").bodies.size()); }
void World::setSleep(bool sleep) { live(*this, "world:setSleep").solver->SetAllowSleeping(sleep); }

void World::setListener(std::shared_ptr<Listener> listener) {
    live(*this, "world:setListener").listener = std::move(listener);
}

Vec2 World::gravity() const {
    const WorldState& world = live(*this, "world:gravity");
    return fromB2(world.solver->GetGravity()) * world.meter;
}

void World::setGravity(Vec2 gravity) {
    WorldState& world = live(*this, "world:setGravity");
    const b2Vec2 pull = toB2(finite(gravity, "world:setGravity", "the gravity") / world.meter);
    if (pull == world.solver->GetGravity()) return;
    world.solver->SetGravity(pull);
    world.bodies.each([](BodyState& body) { body.body->SetAwake(true); });
}

bool World::collides(std::string_view layerA, std::string_view layerB) const {
    physics::Layers& layers = live(*this, "world:collides").layers;
    const int a = layers.index(layerA, "world:collides");
    return layers.collides(a, layers.index(layerB, "world:collides"));
}

void World::setCollides(std::string_view layerA, std::string_view layerB, bool collides) {
    constexpr const char* call = "world:setCollides";
    WorldState& world = live(*this, call);
    const int a = world.layers.index(layerA, call), b = world.layers.index(layerB, call);
    if (world.layers.collides(a, b) == collides) return;
    world.layers.setCollides(a, b, collides);
    world.bodies.each([&](BodyState& body) {
        for (const auto& shape : body.shapes)
            if (shape->surface.layer == a) refilter(*shape);
    });
}

}  // namespace corsac::physics2d
