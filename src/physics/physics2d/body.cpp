#include "base/fail.hpp"
#include "physics2d/pieces.hpp"

namespace corsac::physics2d {

namespace {

constexpr double leastMass = 1e-9;

// Box2D lists the types in the same order.
b2BodyType solverType(BodyType type) { return static_cast<b2BodyType>(type); }

double checkedMass(double mass, const char* call) { return within(mass, leastMass, strongest, call, "mass"); }

// What the options give for the first shape, and for all.
ShapeOptions firstShapeOf(const BodyOptions& body) {
    return {body.box,     body.circle,   body.capsule,  body.polygon,  body.hull,
            body.chain,   body.loop,     body.outlines, body.offset,   0,
            body.density, body.friction, body.bounce,   body.sensor,   body.oneWay,
            body.layer,   body.ignores,  body.group,    body.category, body.mask};
}

MassData massOfShapes(const BodyState& body) {
    MassData sum{.mass = 0};
    // If all that has an area is sensors, they give the mass.
    const bool hasWeight = std::ranges::any_of(
        body.shapes, [](const auto& shape) { return shape->geometry.mass.mass * shape->surface.densityInForce() > 0; });
    const auto densityOf = [&](const ShapeState& shape) {
        return hasWeight ? shape.surface.densityInForce() : shape.surface.density.value_or(1);
    };
    for (const auto& shape : body.shapes) {
        sum.mass += shape->geometry.mass.mass * densityOf(*shape);
        sum.center += shape->geometry.mass.center * (shape->geometry.mass.mass * densityOf(*shape));
    }
    if (sum.mass < 1e-30) return {};
    sum.center /= sum.mass;
    for (const auto& shape : body.shapes) {
        const MassData& part = shape->geometry.mass;
        sum.inertia += (part.inertia + part.mass * math::lengthSquared(part.center - sum.center)) * densityOf(*shape);
    }
    return sum;
}

MassData massOf(const BodyState& body) {
    MassData data = body.ownMassData ? *body.ownMassData : massOfShapes(body);
    const double mass = body.ownMass.value_or(std::clamp(data.mass, leastMass, strongest));
    return {mass, data.center, data.inertia * (mass / data.mass)};
}

BodyState& unlocked(const Body& handle, const char* call) {
    BodyState& body = live(handle, call);
    requireUnlocked(*body.world, call);
    return body;
}

BodyState& notCharacter(BodyState& body, const char* call) {
    if (body.character) fail("{}: a character stays upright, and moves by walking; use a body instead", call);
    return body;
}

// A gear reads the bodies of its two joints from the solver's work in progress, so they must all be in it.
void refuseInGear(const BodyState& body, bool eitherSide, const char* call) {
    for (const b2JointEdge* edge = body.body->GetJointList(); edge; edge = edge->next)
        if (!jointOf(edge->joint).gears.empty() && (eitherSide || edge->joint->GetBodyB() == body.body))
            fail("{}: a gear joint depends on this body; destroy the gear first", call);
}

void teleport(BodyState& body, const Placement& to) {
    const Placement from = body.placement();
    if (to.position != from.position) body.before.position = to.position * body.world->meter;
    if (to.angle != from.angle) body.before.angle = to.angle;
    body.target.reset();
    if (to.position == from.position && to.angle == from.angle) return;
    body.body->SetTransform(toB2(to.position), to.angle);
    body.show();
    if (body.character) body.character->ground = nullptr;
    wakeAround(body);
}

void drive(BodyState& body) {
    if (!std::exchange(body.isDriven, true)) body.world->driven.push_back(body.shared_from_this());
}

void addLoad(BodyState& body, Vec2 force, double torque) {
    if (body.body->GetType() != b2_dynamicBody && !body.character) return;
    body.load.force += force, body.load.torque += torque;
    drive(body);
}

void requireMovable(b2BodyType type, bool moves, const char* call) {
    if (type == b2_staticBody && moves)
        fail("{}: a static body has no velocity; make it with type = \"kinematic\"", call);
}

}  // namespace

BodyState& makeBody(WorldState& world, const b2BodyDef& definition, const Surface& surface) {
    const auto made = std::make_shared<BodyState>();
    world.bodies.add(made);
    BodyState& body = *made;
    body.world = &world;
    body.body = world.solver->CreateBody(&definition);
    body.body->GetUserData().pointer = reinterpret_cast<std::uintptr_t>(&body);
    body.show();
    body.before = body.shown;
    body.surface = surface;
    body.id = world.ids.make();
    return body;
}

void updateMass(BodyState& body) {
    if (body.body->GetType() != b2_dynamicBody) return;
    const MassData data = massOf(body);
    // Box2D takes the inertia about the origin and subtracts this again, which must leave something.
    const double shift = data.mass * dot(data.center, data.center);
    const double inertia = data.inertia > 0 ? std::max({data.inertia, shift * 1e-12, 1e-30}) + shift : 0;
    const b2MassData solverData{data.mass, toB2(data.center), inertia};
    body.body->SetMassData(&solverData);
    for (const b2JointEdge* edge = body.body->GetJointList(); edge; edge = edge->next) tuneSpring(jointOf(edge->joint));
}

void wakeAround(BodyState& body) {
    body.body->SetAwake(true);
    if (body.body->GetType() == b2_dynamicBody || body.world->lastDt == 0) return;
    for (const b2ContactEdge* edge = body.body->GetContactList(); edge; edge = edge->next) edge->other->SetAwake(true);
    for (const b2JointEdge* edge = body.body->GetJointList(); edge; edge = edge->next) edge->other->SetAwake(true);
    if (body.body->GetType() == b2_staticBody) wakeWithin(body, body.box);
}

void wakeWithin(BodyState& body, const Box& part) {
    body.body->SetAwake(true);
    if (body.body->GetType() != b2_staticBody || body.world->lastDt == 0 || part.isEmpty()) return;
    Box box;
    for (const double x : {part.low.x, part.high.x})
        for (const double y : {part.low.y, part.high.y}) box.add(fromB2(body.body->GetWorldPoint({x, y})));
    inBox(body.world->tree(), box, [](const void* leaf) { Piece::of(leaf).fixture->GetBody()->SetAwake(true); });
}

Body World::body(const BodyOptions& options) {
    constexpr const char* call = "world:body";
    WorldState& world = live(*this, call);
    requireUnlocked(world, call);
    b2BodyDef definition;
    definition.type = solverType(options.type);
    definition.position = toB2(finite(options.position, call, "position") / world.meter);
    definition.angle = finite(options.angle, call, "angle");
    const Vec2 velocity = finite(options.velocity, call, "velocity") / world.meter;
    finite(options.angularVelocity, call, "angularVelocity");
    requireMovable(definition.type, velocity != Vec2{} || options.angularVelocity != 0, call);
    definition.linearDamping = notNegative(options.damping, call, "damping");
    definition.angularDamping = notNegative(options.angularDamping, call, "angularDamping");
    definition.gravityScale = finite(options.gravityScale, call, "gravityScale");
    definition.fixedRotation = options.fixedRotation;
    definition.bullet = options.continuous;
    definition.allowSleep = options.sleep;
    definition.awake = options.awake;
    definition.enabled = options.enabled;
    if (options.mass) checkedMass(*options.mass, call);

    const ShapeOptions first = firstShapeOf(options);
    const Surface surface = surfaceOf(first, {}, world, call);
    std::vector<std::pair<Geometry, Surface>> shapes;
    if (formCount(first) > 0) shapes.emplace_back(geometryOf(first, world.meter, call), surface);
    for (const ShapeOptions& shape : options.shapes) {
        const std::string place = fmt::format("{}: shapes[{}]", call, &shape - options.shapes.data() + 1);
        Geometry geometry = geometryOf(shape, world.meter, place.c_str());
        shapes.emplace_back(std::move(geometry), surfaceOf(shape, surface, world, place.c_str()));
    }

    BodyState& body = makeBody(world, definition, surface);
    body.ownMass = options.mass;
    for (auto& [geometry, own] : shapes) attachShape(body, std::move(geometry), own);
    updateMass(body);
    // The velocity is that of the centre of mass, which is only now known.
    body.body->SetLinearVelocity(toB2(velocity));
    body.body->SetAngularVelocity(options.angularVelocity);
    if (options.type == BodyType::Static) wakeAround(body);
    return body.handle();
}

void Body::destroy() {
    if (isDestroyed()) return;
    const std::shared_ptr<BodyState> body = state_;
    WorldState& world = *body->world;
    requireUnlocked(world, "body:destroy");
    while (body->body->GetJointList()) destroyJoint(jointOf(body->body->GetJointList()->joint), false);
    if (body->character) liftCharacter(*body), std::erase(world.characters, body.get());
    for (const auto& shape : body->shapes) forgetShape(*shape);
    // This ends its contacts while it is still whole, since a listener may look at it.
    body->body->SetEnabled(false);
    world.solver->DestroyBody(body->body);
    for (const auto& shape : std::exchange(body->shapes, {})) shape->body = nullptr;
    body->bury();
    world.ids.retire(body->id, world.book.names(*body));
    world.bodies.remove(*body);
    // A world that is never stepped would keep it for ever.
    if (body->isDriven && world.driven.size() > 2 * world.bodies.size())
        std::erase_if(world.driven, [](const auto& other) { return !other->world; });
    world.passOnFailure();
}

bool Body::isDestroyed() const { return !state_ || !state_->world; }
std::int64_t Body::id() const { return state_ ? state_->id : 0; }

std::any& Body::data() const {
    if (!state_) refuseGone("body:data", "body", false);
    return state_->data;
}

Vec2 Body::position() const {
    const BodyState& body = live(*this, "body:position");
    return fromB2(body.body->GetPosition()) * body.world->meter;
}

double Body::angle() const { return live(*this, "body:angle").body->GetAngle(); }

void Body::setPosition(Vec2 position) {
    BodyState& body = unlocked(*this, "body:setPosition");
    teleport(body, {finite(position, "body:setPosition", "the position") / body.world->meter, angle()});
}

void Body::setAngle(double angle) {
    BodyState& body = notCharacter(unlocked(*this, "body:setAngle"), "body:setAngle");
    teleport(body, {body.placement().position, finite(angle, "body:setAngle", "angle")});
}

void Body::moveTo(Vec2 position, std::optional<double> angle) {
    constexpr const char* call = "body:moveTo";
    BodyState& body = notCharacter(unlocked(*this, call), call);
    if (type() != BodyType::Kinematic)
        fail("{}: the body is not kinematic; make it with type = \"kinematic\", or call setPosition", call);
    body.target = {finite(position, call, "the position") / body.world->meter,
                   angle ? finite(*angle, call, "angle") : body.body->GetAngle()};
    drive(body);
}

Vec2 Body::toWorld(Vec2 point) const {
    const BodyState& body = live(*this, "body:toWorld");
    const double meter = body.world->meter;
    return fromB2(body.body->GetWorldPoint(toB2(finite(point, "body:toWorld", "the point") / meter))) * meter;
}

Vec2 Body::toLocal(Vec2 point) const {
    const BodyState& body = live(*this, "body:toLocal");
    const double meter = body.world->meter;
    return fromB2(body.body->GetLocalPoint(toB2(finite(point, "body:toLocal", "the point") / meter))) * meter;
}

Bounds Body::bounds() const {
    const BodyState& body = live(*this, "body:bounds");
    const b2Transform& frame = body.body->GetTransform();
    const Vec2 turn{frame.q.c, frame.q.s};
    Box box = body.box;
    if (frame.q.s != 0) {
        box = {};
        for (const auto& shape : body.shapes) {
            for (const Convex& piece : shape->geometry.pieces) box.add(Box::around(piece.placed({}, turn)));
            for (const Chain& chain : shape->geometry.chains)
                for (const Vec2 point : chain.points) box.add(turned(point, turn));
        }
    }
    if (box.isEmpty()) box.add(Vec2{});
    return {(box.low + fromB2(frame.p)) * body.world->meter, (box.high + fromB2(frame.p)) * body.world->meter};
}

Vec2 Body::velocity() const {
    const BodyState& body = live(*this, "body:velocity");
    return (body.character ? body.character->velocity : fromB2(body.body->GetLinearVelocity())) * body.world->meter;
}

void Body::setVelocity(Vec2 velocity) {
    BodyState& body = live(*this, "body:setVelocity");
    velocity = finite(velocity, "body:setVelocity", "the velocity") / body.world->meter;
    requireMovable(body.body->GetType(), velocity != Vec2{}, "body:setVelocity");
    body.target.reset();
    body.character ? setCharacterVelocity(body, velocity) : body.body->SetLinearVelocity(toB2(velocity));
}

double Body::angularVelocity() const { return live(*this, "body:angularVelocity").body->GetAngularVelocity(); }

void Body::setAngularVelocity(double speed) {
    constexpr const char* call = "body:setAngularVelocity";
    b2Body& body = *notCharacter(live(*this, call), call).body;
    requireMovable(body.GetType(), finite(speed, call, "speed") != 0, call);
    body.SetAngularVelocity(speed);
}

Vec2 Body::velocityAt(Vec2 point) const {
    const BodyState& body = live(*this, "body:velocityAt");
    return velocityOf(body, finite(point, "body:velocityAt", "the point") / body.world->meter) * body.world->meter;
}

void Body::applyForce(Vec2 force) {
    BodyState& body = live(*this, "body:applyForce");
    addLoad(body, finite(force, "body:applyForce", "the force", strongest) / body.world->meter, 0);
}

void Body::applyForceAt(Vec2 force, Vec2 point) {
    constexpr const char* call = "body:applyForceAt";
    BodyState& body = live(*this, call);
    force = finite(force, call, "the force", strongest) / body.world->meter;
    point = finite(point, call, "the point") / body.world->meter;
    addLoad(body, force, cross(point - fromB2(body.body->GetWorldCenter()), force));
}

void Body::applyTorque(double torque) {
    BodyState& body = live(*this, "body:applyTorque");
    addLoad(body, {}, finite(torque, "body:applyTorque", "torque", strongest) / body.world->meter / body.world->meter);
}

void Body::applyImpulse(Vec2 impulse) {
    BodyState& body = live(*this, "body:applyImpulse");
    impulse = finite(impulse, "body:applyImpulse", "the impulse", strongest) / body.world->meter;
    body.character ? knockCharacter(body, impulse) : body.body->ApplyLinearImpulseToCenter(toB2(impulse), true);
}

void Body::applyImpulseAt(Vec2 impulse, Vec2 point) {
    constexpr const char* call = "body:applyImpulseAt";
    BodyState& body = live(*this, call);
    impulse = finite(impulse, call, "the impulse", strongest) / body.world->meter;
    point = finite(point, call, "the point") / body.world->meter;
    body.character ? knockCharacter(body, impulse) : body.body->ApplyLinearImpulse(toB2(impulse), toB2(point), true);
}

void Body::applyAngularImpulse(double impulse) {
    const BodyState& body = live(*this, "body:applyAngularImpulse");
    impulse = finite(impulse, "body:applyAngularImpulse", "impulse", strongest);
    body.body->ApplyAngularImpulse(impulse / body.world->meter / body.world->meter, true);
}

double Body::mass() const {
    const BodyState& body = live(*this, "body:mass");
    return body.character ? body.character->mass : body.body->GetMass();
}

void Body::setMass(double mass) {
    BodyState& body = unlocked(*this, "body:setMass");
    body.ownMass = checkedMass(mass, "body:setMass");
    if (body.character) body.character->mass = mass;
    updateMass(body);
    body.body->SetAwake(true);
}

Vec2 Body::centerOfMass() const {
    const BodyState& body = live(*this, "body:centerOfMass");
    return fromB2(body.body->GetWorldCenter()) * body.world->meter;
}

MassData Body::massData() const {
    const BodyState& body = live(*this, "body:massData");
    if (type() != BodyType::Dynamic) return {.mass = mass()};
    const MassData data = massOf(body);
    const double meter = body.world->meter;
    return {data.mass, data.center * meter, hasFixedRotation() ? 0 : data.inertia * meter * meter};
}

void Body::setMassData(const MassData& mass) {
    constexpr const char* call = "body:setMassData";
    BodyState& body = notCharacter(unlocked(*this, call), call);
    const double meter = body.world->meter;
    body.ownMassData = MassData{checkedMass(mass.mass, call), finite(mass.center, call, "center") / meter,
                                notNegative(mass.inertia, call, "inertia", strongest) / meter / meter};
    setMass(mass.mass);
}

void Body::resetMass() {
    BodyState& body = unlocked(*this, "body:resetMass");
    body.ownMass.reset(), body.ownMassData.reset();
    if (body.character) body.character->mass = massOf(body).mass;
    updateMass(body);
    body.body->SetAwake(true);
}

BodyType Body::type() const { return static_cast<BodyType>(live(*this, "body:type").body->GetType()); }

void Body::setType(BodyType type) {
    constexpr const char* call = "body:setType";
    BodyState& body = notCharacter(unlocked(*this, call), call);
    if (type == this->type()) return;
    refuseInGear(body, false, call);
    const b2Vec2 velocity = body.body->GetLinearVelocity();
    body.body->SetType(solverType(type));
    updateMass(body);
    body.body->SetLinearVelocity(velocity);
    body.show();
    body.before = body.shown;
    body.target.reset();
    body.world->needsPairs = true;
    body.world->passOnFailure();
}

double Body::damping() const { return live(*this, "body:damping").body->GetLinearDamping(); }
double Body::angularDamping() const { return live(*this, "body:angularDamping").body->GetAngularDamping(); }
double Body::gravityScale() const { return live(*this, "body:gravityScale").body->GetGravityScale(); }
bool Body::hasFixedRotation() const { return live(*this, "body:hasFixedRotation").body->IsFixedRotation(); }
bool Body::isContinuous() const { return live(*this, "body:isContinuous").body->IsBullet(); }
bool Body::maySleep() const { return live(*this, "body:maySleep").body->IsSleepingAllowed(); }
bool Body::isAwake() const { return live(*this, "body:isAwake").body->IsAwake(); }
bool Body::isEnabled() const { return live(*this, "body:isEnabled").body->IsEnabled(); }
void Body::setContinuous(bool continuous) { live(*this, "body:setContinuous").body->SetBullet(continuous); }
void Body::setSleep(bool sleep) { live(*this, "body:setSleep").body->SetSleepingAllowed(sleep); }
void Body::setAwake(bool awake) { live(*this, "body:setAwake").body->SetAwake(awake); }

void Body::setDamping(double damping, std::optional<double> angularDamping) {
    constexpr const char* call = "body:setDamping";
    b2Body& body = *live(*this, call).body;
    notNegative(damping, call, "damping");
    if (angularDamping) body.SetAngularDamping(notNegative(*angularDamping, call, "angularDamping"));
    body.SetLinearDamping(damping);
}

void Body::setGravityScale(double scale) {
    b2Body& body = *live(*this, "body:setGravityScale").body;
    if (finite(scale, "body:setGravityScale", "scale") != body.GetGravityScale()) body.SetAwake(true);
    body.SetGravityScale(scale);
}

void Body::setFixedRotation(bool fixed) {
    BodyState& body = notCharacter(unlocked(*this, "body:setFixedRotation"), "body:setFixedRotation");
    if (fixed == hasFixedRotation()) return;
    body.body->SetFixedRotation(fixed);
    updateMass(body);
    body.body->SetAwake(true);
}

void Body::setEnabled(bool enabled) {
    BodyState& body = unlocked(*this, "body:setEnabled");
    if (enabled == isEnabled()) return;
    if (!enabled) {
        refuseInGear(body, true, "body:setEnabled");
        if (body.character) liftCharacter(body);
        for (const auto& shape : body.shapes)
            for (BodyState* other : body.world->characters) forgetTouch(*other, *shape);
    }
    body.body->SetEnabled(enabled);
    body.show();
    body.before = body.shown;
    wakeAround(body);
    body.world->passOnFailure();
}

std::vector<Body> Body::touching() const {
    const BodyState& body = live(*this, "body:touching");
    std::vector<BodyState*> found;
    for (const b2ContactEdge* edge = body.body->GetContactList(); edge; edge = edge->next)
        if (isTouching(*edge->contact)) found.push_back(bodyOf(edge->other));
    for (BodyState* other : body.world->characters)
        for (const auto& shape : other->character->touched)
            if (other == &body || shape->body == &body) found.push_back(other == &body ? shape->body : other);
    return handlesOf(std::move(found));
}

std::vector<Body> handlesOf(std::vector<BodyState*> bodies) {
    std::ranges::sort(bodies, {}, &BodyState::id);
    bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
    std::vector<Body> handles;
    handles.reserve(bodies.size());
    for (BodyState* body : bodies) handles.push_back(body->handle());
    return handles;
}

}  // namespace corsac::physics2d
