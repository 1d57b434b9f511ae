#include "physics2d/contacts.hpp"

#include "physics2d/pieces.hpp"

namespace corsac::physics2d {

namespace {

b2Contact& contactOf(TouchState* state) { return *reinterpret_cast<b2Contact*>(state); }
Touch touchOf(b2Contact* contact) { return Touch(reinterpret_cast<TouchState*>(contact)); }
double meterOf(TouchState* state) { return shapeOf(contactOf(state).GetFixtureA()).body->world->meter; }

b2WorldManifold manifoldOf(const b2Contact& contact) {
    b2WorldManifold manifold;
    manifold.normal.SetZero();
    contact.GetWorldManifold(&manifold);
    return manifold;
}

ContactBook::Meeting meetingOf(b2Contact& contact) {
    ContactBook::Meeting meeting;
    if (const int count = contact.GetManifold()->pointCount; count > 0) {
        const b2WorldManifold manifold = manifoldOf(contact);
        meeting = {(fromB2(manifold.points[0]) + fromB2(manifold.points[count - 1])) / 2, fromB2(manifold.normal)};
    } else {
        const Vec2 origin = fromB2(contact.GetFixtureA()->GetBody()->GetPosition());
        const Gap gap = gapBetween(convexOf({contact.GetFixtureB(), contact.GetChildIndexB()}, origin),
                                   convexOf({contact.GetFixtureA(), contact.GetChildIndexA()}, origin));
        meeting = {origin + gap.point, gap.normal};
    }
    const Vec2 closing = velocityOf(*shapeOf(contact.GetFixtureA()).body, meeting.point) -
                         velocityOf(*shapeOf(contact.GetFixtureB()).body, meeting.point);
    meeting.speed = std::max(dot(closing, meeting.normal), 0.0);
    return meeting;
}

// Whether a new contact is one in which a body enters a one-way shape, and does not land on it.
bool passesThrough(b2Contact& contact, const ContactBook::Meeting& meeting, const WorldState& world) {
    const ShapeState &a = shapeOf(contact.GetFixtureA()), &b = shapeOf(contact.GetFixtureB());
    if (!(a.surface.isOneWay || b.surface.isOneWay) || contact.GetManifold()->pointCount == 0) return false;
    // A one-way body that is dynamic lands on the ground as any other.
    const auto passes = [](const BodyState& body) { return body.character || body.body->GetType() == b2_dynamicBody; };
    const bool aIsPlatform = a.surface.isOneWay && passes(*b.body);
    if (!aIsPlatform && !(b.surface.isOneWay && passes(*a.body))) return false;
    const b2Body* platform = (aIsPlatform ? a : b).body->body;
    for (const b2ContactEdge* edge = (aIsPlatform ? b : a).body->body->GetContactList(); edge; edge = edge->next)
        if (edge->other == platform && edge->contact->userFlag) {
            const ShapeState* entered = &(aIsPlatform ? a : b);
            if (&shapeOf(edge->contact->GetFixtureA()) == entered || &shapeOf(edge->contact->GetFixtureB()) == entered)
                return true;
        }
    const b2WorldManifold manifold = manifoldOf(contact);
    const double depth =
        -std::min(manifold.separations[0], manifold.separations[contact.GetManifold()->pointCount - 1]);
    const double rise = meeting.normal.y * world.up() * (aIsPlatform ? 1 : -1);
    return rise < 0.5 || depth > 0.05 + 2 * meeting.speed * world.lastDt;
}

}  // namespace

void ContactBook::beginCall() {
    ++calls_;
    list_.clear();
}

void ContactBook::beginStep() {
    firstInStep_ = firstInNext_ + std::ssize(next_);
    isInStep_ = true;
}

void ContactBook::endStep() {
    isInStep_ = false;
    for (const auto& [a, b] : parted_) part(*a, *b);
    parted_.clear();
}

void ContactBook::endCall() {
    firstInNext_ += std::ssize(next_);
    list_.swap(next_);
}

bool ContactBook::names(const BodyState& body) const { return body.listedIn >= calls_; }

void ContactBook::clear() { list_ = {}, next_ = {}, pairs_ = {}; }

std::int64_t ContactBook::add(Phase phase, ShapeState& a, ShapeState& b, const Meeting& meeting) {
    const auto rank = [](const ShapeState& shape) {
        return std::tuple(!shape.surface.isSensor, !shape.body->character, shape.body->id);
    };
    const bool swaps = rank(b) < rank(a);
    ShapeState &first = swaps ? b : a, &second = swaps ? a : b;
    // One that is made between two calls is in the next call's list.
    a.body->listedIn = b.body->listedIn = calls_ + 1;
    next_.push_back({phase, first.body->handle(), second.body->handle(), first.number, second.number,
                     first.surface.isSensor, meeting.point * world_.meter,
                     swaps ? Vec2{} - meeting.normal : meeting.normal, meeting.impulse * world_.meter,
                     meeting.speed * world_.meter});
    return firstInNext_ + std::ssize(next_) - 1;
}

std::int64_t ContactBook::meet(ShapeState& a, ShapeState& b, const Meeting& meeting) {
    if (a.isSimple && b.isSimple) return add(Phase::Begin, a, b, meeting);
    Pair& pair = pairs_[std::minmax(a.serial, b.serial)];
    if (pair.pieces++ == 0) pair.contact = add(Phase::Begin, a, b, meeting);
    return pair.contact;
}

void ContactBook::part(ShapeState& a, ShapeState& b) {
    if (!a.isSimple || !b.isSimple) {
        if (isInStep_) return parted_.emplace_back(&a, &b), void();
        const auto pair = pairs_.find(std::minmax(a.serial, b.serial));
        if (--pair->second.pieces > 0) return;
        pairs_.erase(pair);
    }
    add(Phase::End, a, b, {});
}

// Nothing may be thrown through the solver.
void ContactBook::tell(auto&& callback) {
    if (!world_.listener || world_.failure) return;
    const std::shared_ptr<Listener> listener = world_.listener;
    const bool wasLocked = std::exchange(world_.isLocked, true);
    try {
        callback(*listener);
    } catch (...) {
        world_.failure = std::current_exception();
    }
    world_.isLocked = wasLocked;
}

bool ContactBook::ShouldCollide(b2Fixture* a, b2Fixture* b) {
    const b2BodyType typeA = a->GetBody()->GetType(), typeB = b->GetBody()->GetType();
    if (typeA != b2_dynamicBody && typeB != b2_dynamicBody) {
        const bool moves = typeA == b2_kinematicBody || typeB == b2_kinematicBody;
        if (!moves || !world_.sensesKinematic || !(a->IsSensor() || b->IsSensor())) return false;
    }
    ShapeState &shapeA = shapeOf(a), &shapeB = shapeOf(b);
    bool collides = filtersAgree(world_, shapeA.surface, shapeB.surface);
    if (collides)
        tell([&](Listener& listener) {
            collides = listener.collides(Shape(shapeA.shared_from_this()), Shape(shapeB.shared_from_this()));
        });
    return collides;
}

void ContactBook::BeginContact(b2Contact* contact) {
    const Meeting meeting = meetingOf(*contact);
    contact->userFlag = passesThrough(*contact, meeting, world_);
    if (contact->userFlag) return;
    contact->userNumber = meet(shapeOf(contact->GetFixtureA()), shapeOf(contact->GetFixtureB()), meeting);
    tell([&](Listener& listener) { listener.begin(touchOf(contact)); });
}

void ContactBook::EndContact(b2Contact* contact) {
    if (std::exchange(contact->userFlag, false)) return;
    part(shapeOf(contact->GetFixtureA()), shapeOf(contact->GetFixtureB()));
    tell([&](Listener& listener) { listener.end(touchOf(contact)); });
}

void ContactBook::PreSolve(b2Contact* contact, const b2Manifold* /*before*/) {
    // A character follows its ground, so it must not hold that back.
    const auto standsOn = [](b2Fixture* upper, b2Fixture* lower) {
        const CharacterState* character = shapeOf(upper).body->character.get();
        return character && character->ground && character->ground->body == shapeOf(lower).body;
    };
    b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    if (contact->userFlag || (!world_.characters.empty() && (standsOn(a, b) || standsOn(b, a))))
        return contact->SetEnabled(false);
    tell([&](Listener& listener) { listener.preSolve(touchOf(contact)); });
}

void ContactBook::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    for (int i = 0; contact->userNumber >= firstInStep_ && i < impulse->count; ++i)
        next_[contact->userNumber - firstInNext_].impulse += impulse->normalImpulses[i] * world_.meter;
    tell([&](Listener& listener) {
        std::array<PointImpulse, 2> points;
        for (int i = 0; i < impulse->count; ++i)
            points[i] = {impulse->normalImpulses[i] * world_.meter, impulse->tangentImpulses[i] * world_.meter};
        listener.postSolve(touchOf(contact), std::span(points).first(impulse->count));
    });
}

std::vector<Touch> World::touches() const {
    std::vector<Touch> all;
    for (b2Contact* contact = live(*this, "world:touches").solver->GetContactList(); contact;
         contact = contact->GetNext())
        if (isTouching(*contact)) all.push_back(touchOf(contact));
    return all;
}

Shape Touch::a() const { return Shape(shapeOf(contactOf(state_).GetFixtureA()).shared_from_this()); }
Shape Touch::b() const { return Shape(shapeOf(contactOf(state_).GetFixtureB()).shared_from_this()); }

std::array<int, 2> Touch::edges() const {
    return {contactOf(state_).GetChildIndexA(), contactOf(state_).GetChildIndexB()};
}

Vec2 Touch::normal() const { return fromB2(manifoldOf(contactOf(state_)).normal); }

Points Touch::points() const {
    const b2WorldManifold manifold = manifoldOf(contactOf(state_));
    Points points(contactOf(state_).GetManifold()->pointCount);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = fromB2(manifold.points[i]) * meterOf(state_);
    return points;
}

bool Touch::isEnabled() const { return contactOf(state_).IsEnabled(); }
void Touch::setEnabled(bool enabled) { contactOf(state_).SetEnabled(enabled); }
double Touch::friction() const { return contactOf(state_).GetFriction(); }
double Touch::bounce() const { return contactOf(state_).GetRestitution(); }
double Touch::surfaceSpeed() const { return contactOf(state_).GetTangentSpeed() * meterOf(state_); }

void Touch::setFriction(double friction) {
    contactOf(state_).SetFriction(notNegative(friction, "touch:setFriction", "friction"));
}

void Touch::setBounce(double bounce) {
    contactOf(state_).SetRestitution(notNegative(bounce, "touch:setBounce", "bounce", mostBounce));
}

void Touch::setSurfaceSpeed(double speed) {
    contactOf(state_).SetTangentSpeed(finite(speed, "touch:setSurfaceSpeed", "speed") / meterOf(state_));
}

}  // namespace corsac::physics2d
