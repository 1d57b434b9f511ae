#include "base/fail.hpp"
#include "physics3d/land.hpp"
#include "physics3d/vehicle.hpp"

namespace corsac::physics3d {

namespace {

Quaternion quaternionOf(const Transform& place) {
    const btQuaternion turn = place.getRotation();
    return {turn.x(), turn.y(), turn.z(), turn.w()};
}

BodyState& anyBody(const std::shared_ptr<BodyState>& state, const char* call) {
    if (!state) fail("{}: the handle is empty; make a body with World::body", call);
    return *state;
}

BodyState& movable(BodyState& body, const char* call) {
    if (body.land) fail("{}: a terrain's body cannot be moved or changed; edit the terrain instead", call);
    return body;
}

BodyState& kinematic(BodyState& body, const char* call) {
    if (body.type != BodyType::Kinematic || body.walker)
        fail("{}: only a kinematic body is steered so; {}", call,
             body.walker ? "use character:walk" : "make it with type = \"kinematic\", or set its position");
    body.wake();
    return body;
}

void teleport(BodyState& body, const Transform& to) {
    body.wakeNeighbours();
    body.put(to);
    body.wake();
    body.previous = to;
    body.stirs = !body.isDynamic();
}

void turn(BodyState& body, btQuaternion rotation, const char* call) {
    movable(body, call).facing.reset();
    if (!body.walker) return teleport(body, Transform(rotation, body.place.getOrigin()));
    // A character stays upright, and is still drawn between its last two positions.
    const Vector front = quatRotate(rotation, {0, 0, 1});
    body.put(Transform(btQuaternion(upwards, std::atan2(front.x(), front.z())), body.place.getOrigin()));
    body.previous.setBasis(body.place.getBasis());
}

void requireMoving(const BodyState& body, const Vector& velocity, const char* call) {
    if (body.type == BodyType::Static && velocity != zero)
        fail("{}: a static body has no velocity; make it with type = \"kinematic\"", call);
}

void push(BodyState& body, const Vector& force, const Vector& torque) {
    if (body.mass == 0 || !body.isEnabled || (force == zero && torque == zero)) return;
    body.force += force, body.torque += torque;
    if (!std::exchange(body.isForced, true)) body.world->forced.push_back(body.shared_from_this());
    body.wake();
}

void kick(BodyState& body, const Vector& impulse, const Vector& twist) {
    if (body.mass == 0 || (impulse == zero && twist == zero)) return;
    body.wake();
    if (body.walker) return body.walker->shove(impulse / body.mass);
    btRigidBody& rigid = body.rigid;
    rigid.setLinearVelocity(limited(rigid.getLinearVelocity() + impulse / body.mass, maxSpeed));
    rigid.setAngularVelocity(limited(rigid.getAngularVelocity() + rigid.getInvInertiaTensorWorld() * twist, maxSpin));
}

Vector strength(Vec3 value, const char* call, const char* name) {
    return in(physics::finite(value, call, name, physics::strongest));
}

Vector armTo(const BodyState& body, Vec3 point, const char* call) {
    return in(physics::finite(point, call, "the point")) - body.center();
}

double checkedMass(double mass, const char* call) { return physics::within(mass, 1e-12, 1e12, call, "mass"); }

BodyType checkedType(BodyType type, const char* call) {
    if (type > BodyType::Dynamic) fail("{}: the type is not one of BodyType's; pass one of those", call);
    return type;
}

}  // namespace

Body makeBody(WorldState& world, const BodyOptions& options) {
    constexpr const char* call = "world:body";
    auto body = std::make_shared<BodyState>();
    body->type = checkedType(options.type, call);
    body->place = Transform(checkedRotation(options.angle, options.axis, options.quaternion, call),
                            in(physics::finite(options.position, call, "position")));
    body->rigid.setLinearVelocity(in(physics::finite(options.velocity, call, "velocity", maxSpeed)));
    body->rigid.setAngularVelocity(in(physics::finite(options.angularVelocity, call, "angularVelocity", maxSpin)));
    requireMoving(*body, in(options.velocity).absolute() + in(options.angularVelocity).absolute(), call);
    if (options.mass) body->givenMass = checkedMass(*options.mass, call);
    body->damping = physics::notNegative(options.damping, call, "damping");
    body->angularDamping = physics::notNegative(options.angularDamping, call, "angularDamping");
    body->gravityScale = physics::finite(options.gravityScale, call, "gravityScale", 1e6);
    body->buoyancy = physics::notNegative(options.buoyancy, call, "buoyancy", 100);
    body->fixedRotation = options.fixedRotation, body->continuous = options.continuous;
    body->maySleep = options.sleep, body->isEnabled = options.enabled;
    body->parts = partsOf(world, options, call);
    Body made(world.adopt(std::move(body)));
    if (!options.awake) made.setAwake(false);
    return made;
}

BodyState& memberOf(const WorldState& world, const Body& body, const char* call, const char* name) {
    if (!body.state()) fail("{}: {} is missing; pass a body", call, name);
    if (body.isDestroyed()) fail("{}: {} was destroyed; check body:isDestroyed() first", call, name);
    if (body.state()->world != &world) fail("{}: {} is in another world; pass a body of this one", call, name);
    return *body.state();
}

BodyState& Body::live(const char* call) const {
    if (!anyBody(state_, call).world)
        fail("{}: the body was destroyed, or its world released; check body:isDestroyed() first", call);
    return *state_;
}

std::int64_t Body::id() const { return anyBody(state_, "body:id").id; }
std::any& Body::data() const { return anyBody(state_, "body:data").data; }

Vec3 Body::position() const { return out(live("body:position").place.getOrigin()); }
Quaternion Body::quaternion() const { return quaternionOf(live("body:quaternion").place); }
Vec3 Body::drawPosition() const { return out(live("body:drawPosition").drawn().getOrigin()); }
Quaternion Body::drawQuaternion() const { return quaternionOf(live("body:drawQuaternion").drawn()); }

void Body::setPosition(Vec3 position) {
    constexpr const char* call = "body:setPosition";
    BodyState& body = movable(live(call), call);
    teleport(body, Transform(body.place.getBasis(), in(physics::finite(position, call, "the position"))));
    body.destination.reset();
    ++body.jumps;
    if (body.walker)
        body.walker->ground.reset(), body.walker->isGrounded = false, body.walker->carried = body.walker->riding = zero;
}

void Body::setQuaternion(Quaternion quaternion) {
    constexpr const char* call = "body:setQuaternion";
    turn(live(call), checkedRotation(0, {}, quaternion, call), call);
}

void Body::setAngle(double angle, Vec3 axis) {
    constexpr const char* call = "body:setAngle";
    turn(live(call), checkedRotation(angle, axis, {}, call), call);
}

void Body::moveTo(Vec3 position) {
    constexpr const char* call = "body:moveTo";
    const Vector to = in(physics::finite(position, call, "the position"));
    kinematic(live(call), call).destination = to;
}

void Body::turnTo(double angle, Vec3 axis) {
    constexpr const char* call = "body:turnTo";
    const btQuaternion to = checkedRotation(angle, axis, {}, call);
    kinematic(live(call), call).facing = to;
}

Vec3 Body::velocity() const {
    const BodyState& body = live("body:velocity");
    return out(body.walker ? body.walker->moved : body.rigid.getLinearVelocity());
}

void Body::setVelocity(Vec3 velocity) {
    constexpr const char* call = "body:setVelocity";
    BodyState& body = live(call);
    const Vector given = in(physics::finite(velocity, call, "the velocity", maxSpeed));
    requireMoving(body, given, call);
    if (body.walker) {
        body.walker->velocity = body.walker->moved = given, body.walker->carried = zero;
        if (given.y() > 0) body.walker->leaveGround();
        return;
    }
    body.rigid.setLinearVelocity(given);
    body.destination.reset();
    if (given != zero) body.wake();
}

Vec3 Body::angularVelocity() const { return out(live("body:angularVelocity").rigid.getAngularVelocity()); }

void Body::setAngularVelocity(Vec3 velocity) {
    constexpr const char* call = "body:setAngularVelocity";
    BodyState& body = live(call);
    const Vector given = in(physics::finite(velocity, call, "the angular velocity", maxSpin));
    requireMoving(body, given, call);
    if (body.walker || (body.fixedRotation && body.isDynamic())) return;
    body.rigid.setAngularVelocity(given);
    body.facing.reset();
    if (given != zero) body.wake();
}

Vec3 Body::velocityAt(Vec3 point) const {
    return out(live("body:velocityAt").velocityAt(in(physics::finite(point, "body:velocityAt", "the point"))));
}

void Body::applyForce(Vec3 force) {
    push(live("body:applyForce"), strength(force, "body:applyForce", "the force"), zero);
}

void Body::applyForceAt(Vec3 force, Vec3 point) {
    constexpr const char* call = "body:applyForceAt";
    const Vector given = strength(force, call, "the force");
    push(live(call), given, armTo(live(call), point, call).cross(given));
}

void Body::applyTorque(Vec3 torque) {
    push(live("body:applyTorque"), zero, strength(torque, "body:applyTorque", "the torque"));
}

void Body::applyImpulse(Vec3 impulse) {
    kick(live("body:applyImpulse"), strength(impulse, "body:applyImpulse", "the impulse"), zero);
}

void Body::applyImpulseAt(Vec3 impulse, Vec3 point) {
    constexpr const char* call = "body:applyImpulseAt";
    const Vector given = strength(impulse, call, "the impulse");
    kick(live(call), given, armTo(live(call), point, call).cross(given));
}

void Body::applyAngularImpulse(Vec3 impulse) {
    kick(live("body:applyAngularImpulse"), zero, strength(impulse, "body:applyAngularImpulse", "the impulse"));
}

double Body::mass() const { return live("body:mass").mass; }

void Body::setMass(double mass) {
    BodyState& body = movable(live("body:setMass"), "body:setMass");
    body.givenMass = checkedMass(mass, "body:setMass");
    body.weigh();
    body.wake();
}

Vec3 Body::centerOfMass() const { return out(live("body:centerOfMass").center()); }
BodyType Body::type() const { return live("body:type").type; }

void Body::setType(BodyType type) {
    constexpr const char* call = "body:setType";
    BodyState& body = live(call);
    if (checkedType(type, call) == body.type) return;
    if (movable(body, call).walker) fail("{}: a character's type cannot change; destroy it, and make a body", call);
    body.leave();
    body.type = type;
    body.destination.reset(), body.facing.reset();
    body.rigid.clearForces();
    if (type == BodyType::Static) body.rigid.setLinearVelocity(zero), body.rigid.setAngularVelocity(zero);
    body.weigh();
    if (body.isEnabled) body.enter();
    body.stirs = !body.isDynamic();
    body.wake();
}

std::string Body::layer() const {
    const BodyState& body = live("body:layer");
    return body.world->layers.name(body.parts.empty() ? 0 : body.parts[0].layer);
}

void Body::setLayer(std::string_view layer) {
    BodyState& body = live("body:setLayer");
    const int index = body.world->layers.index(layer, "body:setLayer");
    for (Part& part : body.parts) part.layer = index;
    body.refilter();
}

void Body::setFriction(double friction) {
    BodyState& body = live("body:setFriction");
    checkedFriction(friction, "body:setFriction");
    for (Part& part : body.parts) part.friction = friction;
    body.wake(), body.wakeNeighbours();
}

void Body::setBounce(double bounce) {
    physics::within(bounce, 0, 1, "body:setBounce", "bounce");
    for (Part& part : live("body:setBounce").parts) part.bounce = bounce;
}

void Body::setDamping(double linear, std::optional<double> angular) {
    constexpr const char* call = "body:setDamping";
    BodyState& body = live(call);
    physics::notNegative(linear, call, "the linear damping");
    body.angularDamping = physics::notNegative(angular.value_or(body.angularDamping), call, "the angular damping");
    body.damping = linear;
}

void Body::setGravityScale(double scale) {
    live("body:setGravityScale").gravityScale = physics::finite(scale, "body:setGravityScale", "the scale", 1e6);
    state_->wake();
}

void Body::setFixedRotation(bool fixed) {
    live("body:setFixedRotation").fixedRotation = fixed;
    state_->weigh();
    state_->wake();
}

void Body::setContinuous(bool continuous) { live("body:setContinuous").continuous = continuous; }

void Body::setSleep(bool sleep) {
    live("body:setSleep").maySleep = sleep;
    if (!sleep) state_->wake();
}

double Body::damping() const { return live("body:damping").damping; }
double Body::angularDamping() const { return live("body:angularDamping").angularDamping; }
double Body::gravityScale() const { return live("body:gravityScale").gravityScale; }
bool Body::hasFixedRotation() const { return live("body:hasFixedRotation").fixedRotation; }
bool Body::isContinuous() const { return live("body:isContinuous").continuous; }
bool Body::maySleep() const { return live("body:maySleep").maySleep; }

bool Body::isAwake() const { return live("body:isAwake").isActive && state_->type != BodyType::Static; }

void Body::setAwake(bool awake) {
    BodyState& body = live("body:setAwake");
    if (awake) return body.wake();
    if (!body.isDynamic()) return;
    body.isActive = false;
    body.rigid.setLinearVelocity(zero), body.rigid.setAngularVelocity(zero);
}

bool Body::isEnabled() const { return live("body:isEnabled").isEnabled; }

void Body::setEnabled(bool enabled) {
    BodyState& body = live("body:setEnabled");
    if (std::exchange(body.isEnabled, enabled) == enabled) return;
    enabled ? body.enter() : body.leave();
    body.isActive = false;
    body.stirs = !body.isDynamic();
    body.wake();
}

double Body::submerged() const {
    const BodyState& body = live("body:submerged");
    double most = 0;
    for (const Part* land : body.world->lands) most = std::max(most, land->body->land->submerged(body).share);
    return most;
}

Vec3 Body::toWorld(Vec3 point) const {
    return out(live("body:toWorld").place * in(physics::finite(point, "body:toWorld", "the point")));
}

Vec3 Body::toLocal(Vec3 point) const {
    return out(live("body:toLocal").place.invXform(in(physics::finite(point, "body:toLocal", "the point"))));
}

Bounds Body::bounds() const {
    const BodyState& body = live("body:bounds");
    Box box;
    if (body.parts.empty()) box.add(body.place.getOrigin());
    for (const Part& part : body.parts) {
        if (!part.geometry || part.geometry->size() > 1) {
            box.add(part.bounds());
            continue;
        }
        const Convex piece = (*part.geometry)[0].placed(part.place);
        for (int axis = 0; axis < 3; ++axis) {
            const Vector& way = btMatrix3x3::getIdentity()[axis];
            box.low[axis] = std::min(box.low[axis], -piece.reach(-way));
            box.high[axis] = std::max(box.high[axis], piece.reach(way));
        }
    }
    return {out(box.low), out(box.high)};
}

std::vector<Body> Body::touching() const {
    std::vector<BodyState*> others;
    for (const Part& part : live("body:touching").parts)
        for (const Pair* pair : part.pairs)
            if (pair->isTouching) others.push_back(pair->other(part).body);
    return inOrder(std::move(others));
}

std::vector<Body> inOrder(std::vector<BodyState*> bodies) {
    std::ranges::sort(bodies, {}, &BodyState::id);
    std::vector<Body> handles;
    for (BodyState* body : bodies)
        if (handles.empty() || handles.back().state().get() != body) handles.push_back(body->handle());
    return handles;
}

void Body::destroy() {
    if (state_) state_->destroy();
}

bool Body::isDestroyed() const { return !state_ || !state_->world; }

}  // namespace corsac::physics3d
