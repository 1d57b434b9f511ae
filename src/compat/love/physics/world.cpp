#include "love/physics/state.hpp"

#include <utility>

namespace corsac::love::physics {

namespace {

thread_local std::vector<double> physicsList;

b2Body* newGround(b2World& world) {
    const b2BodyDef definition;
    return world.CreateBody(&definition);
}

b2Contact& contactIn(Address world, int slot) { return *objectAt<World::State>(world)->slots.at(slot).contact; }

}  // namespace

void setMeter(float length) { meterLength = length; }
float meter() { return meterLength; }

std::vector<double>& startList() {
    physicsList.clear();
    return physicsList;
}

Address listed() { return addressOf(physicsList.data()); }

World::State::State(b2Vec2 gravity) : world(gravity), ground(newGround(world)) {
    world.SetContactListener(this);
    world.SetContactFilter(this);
}

int World::State::slotOf(b2Contact* contact) {
    if (contact->userNumber >= 0) return contact->userNumber;
    if (freeSlots.empty()) {
        freeSlots.push_back(static_cast<int>(slots.size()));
        slots.emplace_back();
    }
    contact->userNumber = freeSlots.back();
    freeSlots.pop_back();
    slots[contact->userNumber].contact = contact;
    return contact->userNumber;
}

bool World::State::announce(Event event, b2Fixture* first, b2Fixture* second, b2Contact* contact) {
    if (!callback || (listening >> static_cast<int>(event) & 1) == 0) return true;
    cells[0] = static_cast<int>(event), cells[1] = idOf(first), cells[2] = idOf(second);
    if (contact) {
        const int slot = slotOf(contact);
        cells[3] = slot, cells[4] = slots[slot].serial;
    }
    callback();
    return cells[0] != 0;
}

void World::State::BeginContact(b2Contact* contact) {
    announce(Event::Begin, contact->GetFixtureA(), contact->GetFixtureB(), contact);
}

void World::State::EndContact(b2Contact* contact) {
    announce(Event::End, contact->GetFixtureA(), contact->GetFixtureB(), contact);
    ForgetContact(contact);
}

void World::State::ForgetContact(b2Contact* contact) {
    if (contact->userNumber < 0) return;
    Slot& slot = slots[contact->userNumber];
    slot = {nullptr, slot.serial + 1};
    freeSlots.push_back(std::exchange(contact->userNumber, -1));
}

void World::State::PreSolve(b2Contact* contact, const b2Manifold* /*earlier*/) {
    announce(Event::PreSolve, contact->GetFixtureA(), contact->GetFixtureB(), contact);
}

void World::State::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    cells[5] = impulse->count;
    for (int i = 0; i < impulse->count; ++i) {
        cells[6 + 2 * i] = toPixels(impulse->normalImpulses[i]);
        cells[7 + 2 * i] = toPixels(impulse->tangentImpulses[i]);
    }
    announce(Event::PostSolve, contact->GetFixtureA(), contact->GetFixtureB(), contact);
}

bool World::State::ShouldCollide(b2Fixture* first, b2Fixture* second) {
    const bool collides = b2ContactFilter::ShouldCollide(first, second);
    const int group = first->GetFilterData().groupIndex;
    if (!collides || (group != 0 && group == second->GetFilterData().groupIndex)) return collides;
    return announce(Event::Filter, first, second, nullptr);
}

World::World(float gravityX, float gravityY, bool sleeps)
    : state_(std::make_shared<State>(toMeters(gravityX, gravityY))) {
    state_->world.SetAllowSleeping(sleeps);
}

Address World::address() const { return addressOf(state_.get()); }

void World::release() { state_.reset(); }

Pair worldValue(Address world, WorldValue which) {
    const b2World& it = objectAt<World::State>(world)->world;
    switch (which) {
    case WorldValue::Gravity: return toPixels(it.GetGravity());
    case WorldValue::SleepingAllowed: return {truth(it.GetAllowSleeping())};
    case WorldValue::BodyCount: return {static_cast<float>(it.GetBodyCount() - 1)};
    case WorldValue::JointCount: return {static_cast<float>(it.GetJointCount())};
    case WorldValue::ContactCount: return {static_cast<float>(it.GetContactCount())};
    default: return {};
    }
}

void setWorldValue(Address world, WorldValue which, float a, float b) {
    World::State& state = *objectAt<World::State>(world);
    if (which == WorldValue::Gravity) state.world.SetGravity(toMeters(a, b));
    if (which == WorldValue::SleepingAllowed) state.world.SetAllowSleeping(a != 0);
    if (which == WorldValue::Origin) state.world.ShiftOrigin(toMeters(a, b));
    if (which == WorldValue::Listening) state.listening = static_cast<unsigned>(a);
}

void step(Address world, float seconds, int velocityIterations, int positionIterations, void (*callback)(),
          double* cells) {
    World::State& state = *objectAt<World::State>(world);
    state.callback = callback, state.cells = cells;
    state.world.Step(seconds, velocityIterations, positionIterations);
    state.callback = nullptr;
}

int list(Address world, Address body, Listing which) {
    World::State& state = *objectAt<World::State>(world);
    std::vector<double>& items = startList();
    const auto addChain = [&](auto* item) {
        for (; item; item = item->GetNext())
            if (idOf(item) != 0) items.push_back(idOf(item));
    };
    switch (which) {
    case Listing::Bodies: addChain(state.world.GetBodyList()); break;
    case Listing::Joints: addChain(state.world.GetJointList()); break;
    case Listing::BodyFixtures: addChain(objectAt<b2Body>(body)->GetFixtureList()); break;
    case Listing::Contacts:
        for (b2Contact* contact = state.world.GetContactList(); contact; contact = contact->GetNext())
            items.push_back(state.slotOf(contact));
        break;
    case Listing::BodyJoints:
        for (b2JointEdge* edge = objectAt<b2Body>(body)->GetJointList(); edge; edge = edge->next)
            items.push_back(idOf(edge->joint));
        break;
    case Listing::BodyContacts:
        for (b2ContactEdge* edge = objectAt<b2Body>(body)->GetContactList(); edge; edge = edge->next)
            items.push_back(state.slotOf(edge->contact));
        break;
    }
    return static_cast<int>(items.size());
}

int queryBox(Address world, float left, float top, float right, float bottom) {
    struct Finder final : b2QueryCallback {
        std::vector<double>& items = startList();
        bool ReportFixture(b2Fixture* fixture) override {
            items.push_back(idOf(fixture));
            return true;
        }
    } finder;
    objectAt<World::State>(world)->world.QueryAABB(&finder, {toMeters(left, top), toMeters(right, bottom)});
    return static_cast<int>(finder.items.size());
}

int castRay(Address world, float x1, float y1, float x2, float y2, bool clips) {
    struct Finder final : b2RayCastCallback {
        std::vector<double>& items = startList();
        bool clips = false;
        float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal, float fraction) override {
            items.insert(items.end(),
                         {idOf(fixture), toPixels(point.x), toPixels(point.y), normal.x, normal.y, fraction});
            return clips ? fraction : 1;
        }
    } finder;
    finder.clips = clips;
    const b2Vec2 from = toMeters(x1, y1), to = toMeters(x2, y2);
    expect((to - from).LengthSquared() > 0, "r.LengthSquared() > 0.0f");
    objectAt<World::State>(world)->world.RayCast(&finder, from, to);
    return static_cast<int>(finder.items.size());
}

double contactSerial(Address world, int slot) { return objectAt<World::State>(world)->slots.at(slot).serial; }

Values contactValue(Address world, int slot, ContactValue which) {
    b2Contact& contact = contactIn(world, slot);
    switch (which) {
    case ContactValue::Positions:
    case ContactValue::Normal: {
        b2WorldManifold manifold = {};
        contact.GetWorldManifold(&manifold);
        if (which == ContactValue::Normal) return {manifold.normal.x, manifold.normal.y};
        Values points = toPixels(manifold.points[0], manifold.points[1]);
        points.e = static_cast<float>(contact.GetManifold()->pointCount);
        return points;
    }
    case ContactValue::Friction: return {contact.GetFriction()};
    case ContactValue::Restitution: return {contact.GetRestitution()};
    case ContactValue::Enabled: return {truth(contact.IsEnabled())};
    case ContactValue::Touching: return {truth(contact.IsTouching())};
    case ContactValue::TangentSpeed: return {contact.GetTangentSpeed()};
    case ContactValue::Children:
        return {static_cast<float>(contact.GetChildIndexA() + 1), static_cast<float>(contact.GetChildIndexB() + 1),
                static_cast<float>(idOf(contact.GetFixtureA())), static_cast<float>(idOf(contact.GetFixtureB()))};
    default: return {};
    }
}

void setContactValue(Address world, int slot, ContactValue which, float value) {
    b2Contact& contact = contactIn(world, slot);
    switch (which) {
    case ContactValue::Friction: return contact.SetFriction(value);
    case ContactValue::Restitution: return contact.SetRestitution(value);
    case ContactValue::Enabled: return contact.SetEnabled(value != 0);
    case ContactValue::TangentSpeed: return contact.SetTangentSpeed(value);
    case ContactValue::UsualFriction: return contact.ResetFriction();
    case ContactValue::UsualRestitution: return contact.ResetRestitution();
    default: return;
    }
}

}  // namespace corsac::love::physics
