// A character's velocity, what it does to the bodies that it meets, and its contacts. walker.cpp finds its way.

#include "base/fail.hpp"
#include "physics2d/walker.hpp"

namespace corsac::physics2d {

namespace {

// The rate at which a knock dies away on the ground, in each second.
constexpr double footGrip = 8;

BodyState& characterOf(const Character& handle, const char* call) {
    BodyState& body = live(handle, call);
    if (!body.character) fail("{}: the body is not a character; make one with world:character", call);
    return body;
}

Vec2 limitedSpeed(const BodyState& body, Vec2 velocity) {
    return math::limited(velocity, body.world->maxStepDistance / std::max(body.world->lastDt, 1e-4));
}

// Keeps the speed of the platform that it leaves, as far as that does not shorten a jump.
void leaveGround(CharacterState& self, double up) {
    self.carried = self.groundVelocity.x;
    if (self.groundVelocity.y * up > 0) self.falling += self.groundVelocity.y;
    self.groundVelocity = {};
    self.ground = nullptr;
}

void moveBody(BodyState& body, Vec2 position) {
    if (position == body.placement().position) return;
    body.body->SetTransform(toB2(position), 0);
    body.body->SetAwake(true);
}

// Brings a dynamic body up to the character's speed, as far as its strength goes.
void push(const BodyState& body, const Walker::Bump& bump, Vec2 velocity, double dt) {
    b2Body& other = *bump.shape->body->body;
    if (other.GetType() != b2_dynamicBody) return;
    // Two flat sides touch along a line, of which the cast gives one end. A push there would tip a crate over.
    Vec2 point = bump.point, direction = -bump.normal;
    const Vec2 center = fromB2(other.GetWorldCenter());
    if (body.world->solver->GetGravity().y != 0 && std::abs(direction.y) < body.character->leastUp) {
        const double middle = body.placement().position.y, half = Box::around(body.character->hull).high.y;
        point.y = std::clamp(center.y, middle - half, middle + half);
        direction = {math::sign(direction.x), 0};
    }
    const double closing = dot(velocity - velocityOf(*bump.shape->body, point), direction);
    const double inertia = other.GetInertia() - other.GetMass() * other.GetLocalCenter().LengthSquared();
    const double arm = cross(point - center, direction);
    const double mass = 1 / (1 / other.GetMass() + (inertia > 0 ? arm * arm / inertia : 0));
    const double impulse = std::min(mass * closing, body.character->pushForce * dt);
    if (impulse > 0) other.ApplyLinearImpulse(toB2(direction * impulse), toB2(point), true);
}

void touchAndPush(BodyState& body, const Walker& walker, Vec2 velocity, double dt) {
    CharacterState& self = *body.character;
    ContactBook& book = body.world->book;
    std::vector<const ShapeState*> met;
    for (const Walker::Bump& bump : walker.bumps()) {
        if (std::ranges::find(met, bump.shape) != met.end()) continue;
        met.push_back(bump.shape);
        if (std::ranges::none_of(self.touched, [&](const auto& shape) { return shape.get() == bump.shape; })) {
            const double speed = std::max(dot(velocityOf(*bump.shape->body, bump.point) - velocity, bump.normal), 0.0);
            self.touched.push_back(bump.shape->shared_from_this());
            book.meet(*body.shapes[0], *bump.shape, {bump.point, Vec2{} - bump.normal, speed, speed * self.mass});
        }
        if (!self.ground || bump.shape->body != self.ground->body) push(body, bump, velocity, dt);
    }
    std::erase_if(self.touched, [&](const std::shared_ptr<ShapeState>& shape) {
        const bool parts = std::ranges::find(met, shape.get()) == met.end() && !walker.isNear(*shape, 3 * Walker::skin);
        if (parts) book.part(*body.shapes[0], *shape);
        return parts;
    });
}

}  // namespace

void prepareCharacter(BodyState& body) {
    CharacterState& self = *body.character;
    self.start = body.placement().position;
    // To the solver it is a wall that moves with its ground, so that a crate beside it on a platform is not held back.
    body.body->SetLinearVelocity(toB2(self.ground ? self.groundVelocity : Vec2{}));
}

void stepCharacter(BodyState& body, double dt) {
    CharacterState& self = *body.character;
    Walker walker(body, self.start);
    const double up = walker.up(), pull = body.world->solver->GetGravity().y * body.body->GetGravityScale();
    const bool wasGrounded = self.ground != nullptr;
    const Vec2 ridden = walker.ride();
    self.groundVelocity = self.ground ? ridden / dt : Vec2{};
    walker.escape(dt);

    if (pull == 0) self.falling = self.walking.y + self.knocked.y;
    const Vec2 wanted =
        limitedSpeed(body, {self.walking.x + self.knocked.x + self.carried, self.falling + pull * dt / 2});
    self.falling = wanted.y + pull * dt / 2;
    const Vec2 from = walker.position();
    walker.advance(wanted * dt);

    if (self.ground || (self.isOnCeiling && self.falling * up > 0)) self.falling = 0;
    if (self.ground || self.isOnWall) self.carried = 0;
    if (wasGrounded && !self.ground) leaveGround(self, up);
    if (self.isOnWall && up != 0 && self.knocked.x * wanted.x > 0) self.knocked.x = 0;
    if (self.ground || pull == 0) self.knocked = self.knocked * std::exp(-footGrip * dt);
    if (length(self.knocked) < 1e-3) self.knocked = {};
    self.airTime = self.ground ? 0 : self.airTime + dt;

    moveBody(body, walker.position());
    touchAndPush(body, walker, wanted + self.groundVelocity, dt);
    self.velocity = (walker.position() - from) / dt;
    if (up != 0) self.velocity.y = self.falling;
    if (self.ground && self.ground->body->body->GetType() == b2_dynamicBody)
        self.ground->body->body->ApplyForce({0, self.mass * pull}, toB2(self.groundPoint),
                                            !wasGrounded || std::abs(self.velocity.x) > 1e-3);
}

void liftCharacter(BodyState& body) {
    for (const auto& shape : std::exchange(body.character->touched, {})) body.world->book.part(*body.shapes[0], *shape);
    body.character->ground = nullptr;
}

void forgetTouch(BodyState& body, ShapeState& shape) {
    CharacterState& self = *body.character;
    if (self.ground.get() == &shape) self.ground = nullptr;
    if (std::erase_if(self.touched, [&](const auto& other) { return other.get() == &shape; }) > 0)
        body.world->book.part(*body.shapes[0], shape);
}

void setCharacterVelocity(BodyState& body, Vec2 velocity) {
    CharacterState& self = *body.character;
    self.walking = self.velocity = velocity;
    self.falling = velocity.y;
    self.knocked = {};
    self.carried = 0;
}

void knockCharacter(BodyState& body, Vec2 impulse) {
    CharacterState& self = *body.character;
    const Vec2 change = impulse / self.mass;
    const bool falls = body.world->solver->GetGravity().y * body.body->GetGravityScale() != 0;
    self.knocked += {change.x, falls ? 0 : change.y};
    self.falling += change.y;
    self.velocity += change;
}

Character World::character(const CharacterOptions& options) {
    constexpr const char* call = "world:character";
    WorldState& world = live(*this, call);
    requireUnlocked(world, call);
    const double meter = world.meter;
    if (options.box && (options.radius || options.height))
        fail("{}: it has a box, and a capsule's radius or height too; give it one or the other", call);
    ShapeOptions form{.box = options.box, .layer = options.layer, .ignores = options.ignores};
    if (!options.box) {
        const double radius = options.radius.value_or(std::min(0.3 * meter, options.height.value_or(meter) / 2));
        form.capsule = {radius, options.height.value_or(std::max(1.8 * meter, 2 * radius))};
    }
    Geometry geometry = geometryOf(form, meter, call);
    const Vec2 size = geometry.box.high - geometry.box.low;
    if (std::min(size.x, size.y) < 0.05)
        fail("{}: it is {:g} by {:g}, and each must be at least {:g}; make it larger, or lower the world's `meter`",
             call, size.x * meter, size.y * meter, 0.05 * meter);

    auto self = std::make_unique<CharacterState>();
    // Slightly round corners glide over seams.
    self->hull = options.box ? Convex::box(size, 2 * Walker::skin) : geometry.pieces[0];
    self->leastUp = std::cos(within(options.maxSlope, 0, 1.5, call, "maxSlope, in radians,") + 1e-3);
    const auto lengthOf = [&](std::optional<double> given, const char* name) {
        return given ? notNegative(*given, call, name) / meter : std::min(0.3, size.y / 4);
    };
    self->stepHeight = lengthOf(options.stepHeight, "stepHeight");
    self->snap = lengthOf(options.snap, "snap");
    self->mass = within(options.mass.value_or(geometry.mass.mass), 1e-9, strongest, call, "mass");
    const double strength = std::max(50.0, 5 * std::abs(world.solver->GetGravity().y)) * self->mass;
    self->pushForce =
        options.pushForce ? notNegative(*options.pushForce, call, "pushForce", strongest) / meter : strength;

    b2BodyDef definition;
    definition.type = b2_kinematicBody;
    definition.position = toB2(finite(options.position, call, "position") / meter);
    definition.gravityScale = finite(options.gravityScale, call, "gravityScale");
    definition.fixedRotation = true;
    const Surface surface = surfaceOf(form, {}, world, call);
    BodyState& body = makeBody(world, definition, surface);
    body.character = std::move(self);
    attachShape(body, std::move(geometry), surface);
    world.characters.push_back(&body);
    return Character(body.shared_from_this());
}

void Character::walk(double x, double y) {
    BodyState& body = characterOf(*this, "character:walk");
    body.character->walking = finite(Vec2{x, y}, "character:walk", "the velocity") / body.world->meter;
}

void Character::jump(double speed) {
    BodyState& body = characterOf(*this, "character:jump");
    CharacterState& self = *body.character;
    const double up = Walker(body, {}).up();
    self.falling = finite(speed, "character:jump", "speed") / body.world->meter * up;
    if (self.ground && speed > 0) leaveGround(self, up);
    self.velocity.y = self.falling;
}

bool Character::drop() {
    BodyState& body = characterOf(*this, "character:drop");
    requireUnlocked(*body.world, "character:drop");
    CharacterState& self = *body.character;
    Walker walker(body, body.placement().position);
    if (!self.ground || !self.ground->surface.isOneWay) return false;
    walker.sinkThroughOneWay();
    self.falling = self.groundVelocity.y * walker.up() < 0 ? self.groundVelocity.y : 0;
    moveBody(body, walker.position());
    body.show();
    return true;
}

Vec2 Character::move(Vec2 distance) {
    BodyState& body = characterOf(*this, "character:move");
    requireUnlocked(*body.world, "character:move");
    distance = finite(distance, "character:move", "the distance") / body.world->meter;
    const Vec2 from = body.placement().position;
    Walker walker(body, from);
    walker.ride();
    walker.escape(0);
    walker.advance(distance);
    if (body.character->ground) body.character->airTime = 0;
    moveBody(body, walker.position());
    body.show();
    body.before.position += (walker.position() - from) * body.world->meter;
    return (walker.position() - from) * body.world->meter;
}

bool Character::isGrounded() const { return characterOf(*this, "character:isGrounded").character->ground != nullptr; }
double Character::airTime() const { return characterOf(*this, "character:airTime").character->airTime; }
bool Character::isOnWall() const { return characterOf(*this, "character:isOnWall").character->isOnWall; }
bool Character::isOnCeiling() const { return characterOf(*this, "character:isOnCeiling").character->isOnCeiling; }

std::optional<Ground> Character::ground() const {
    const CharacterState& self = *characterOf(*this, "character:ground").character;
    if (!self.ground) return std::nullopt;
    return Ground{self.ground->body->handle(), self.groundNormal};
}

}  // namespace corsac::physics2d
