#include "love/physics/state.hpp"

namespace corsac::love::physics {

namespace {

void setCheckedMass(b2Body& body, const b2MassData& data) {
    if (body.GetType() == b2_dynamicBody && data.I > 0 && !body.IsFixedRotation())
        expect(data.I - (data.mass > 0 ? data.mass : 1) * b2Dot(data.center, data.center) > 0, "m_I > 0.0f");
    body.SetMassData(&data);
}

}  // namespace

Address newBody(Address world, int id, float x, float y, int type) {
    b2BodyDef definition;
    definition.position = toMeters(x, y);
    definition.userData.pointer = id;
    expect(definition.position.IsValid(), "bd->position.IsValid()");
    b2Body* body = objectAt<World::State>(world)->world.CreateBody(&definition);
    body->SetType(static_cast<b2BodyType>(type));
    return addressOf(body);
}

void destroyBody(Address body) { objectAt<b2Body>(body)->GetWorld()->DestroyBody(objectAt<b2Body>(body)); }

Pair bodyValue(Address body, BodyValue which, float x, float y) {
    const b2Body& it = *objectAt<b2Body>(body);
    switch (which) {
    case BodyValue::Position: return toPixels(it.GetPosition());
    case BodyValue::Angle: return {it.GetAngle()};
    case BodyValue::LinearVelocity: return toPixels(it.GetLinearVelocity());
    case BodyValue::AngularVelocity: return {it.GetAngularVelocity()};
    case BodyValue::WorldCenter: return toPixels(it.GetWorldCenter());
    case BodyValue::LocalCenter: return toPixels(it.GetLocalCenter());
    case BodyValue::Mass: return {it.GetMass()};
    case BodyValue::Inertia: return {toSquarePixels(it.GetInertia())};
    case BodyValue::AngularDamping: return {it.GetAngularDamping()};
    case BodyValue::LinearDamping: return {it.GetLinearDamping()};
    case BodyValue::GravityScale: return {it.GetGravityScale()};
    case BodyValue::Type: return {static_cast<float>(it.GetType())};
    case BodyValue::Bullet: return {truth(it.IsBullet())};
    case BodyValue::Active: return {truth(it.IsEnabled())};
    case BodyValue::Awake: return {truth(it.IsAwake())};
    case BodyValue::SleepingAllowed: return {truth(it.IsSleepingAllowed())};
    case BodyValue::FixedRotation: return {truth(it.IsFixedRotation())};
    case BodyValue::WorldPoint: return toPixels(it.GetWorldPoint(toMeters(x, y)));
    case BodyValue::WorldVector: return toPixels(it.GetWorldVector(toMeters(x, y)));
    case BodyValue::LocalPoint: return toPixels(it.GetLocalPoint(toMeters(x, y)));
    case BodyValue::LocalVector: return toPixels(it.GetLocalVector(toMeters(x, y)));
    case BodyValue::LinearVelocityFromWorldPoint: return toPixels(it.GetLinearVelocityFromWorldPoint(toMeters(x, y)));
    case BodyValue::LinearVelocityFromLocalPoint: return toPixels(it.GetLinearVelocityFromLocalPoint(toMeters(x, y)));
    }
    return {};
}

void setBodyValue(Address body, BodyValue which, float a, float b) {
    b2Body& it = *objectAt<b2Body>(body);
    switch (which) {
    case BodyValue::Position: return it.SetTransform(toMeters(a, b), it.GetAngle());
    case BodyValue::Angle: return it.SetTransform(it.GetPosition(), a);
    case BodyValue::LinearVelocity: return it.SetLinearVelocity(toMeters(a, b));
    case BodyValue::AngularVelocity: return it.SetAngularVelocity(a);
    case BodyValue::Mass: return setCheckedMass(it, {a, it.GetLocalCenter(), it.GetInertia()});
    case BodyValue::Inertia: return setCheckedMass(it, {it.GetMass(), it.GetLocalCenter(), toSquareMeters(a)});
    case BodyValue::AngularDamping: return it.SetAngularDamping(a);
    case BodyValue::LinearDamping: return it.SetLinearDamping(a);
    case BodyValue::GravityScale: return it.SetGravityScale(a);
    case BodyValue::Type: return it.SetType(static_cast<b2BodyType>(a));
    case BodyValue::Bullet: return it.SetBullet(a != 0);
    case BodyValue::Active: return it.SetEnabled(a != 0);
    case BodyValue::Awake: return it.SetAwake(a != 0);
    case BodyValue::SleepingAllowed: return it.SetSleepingAllowed(a != 0);
    case BodyValue::FixedRotation: return it.SetFixedRotation(a != 0);
    default: return;
    }
}

void setMassData(Address body, float x, float y, float mass, float inertia) {
    setCheckedMass(*objectAt<b2Body>(body), {mass, toMeters(x, y), toSquareMeters(inertia)});
}

void resetMassData(Address body) { objectAt<b2Body>(body)->ResetMassData(); }

bool areTouching(Address body, Address other) {
    for (const b2ContactEdge* edge = objectAt<b2Body>(body)->GetContactList(); edge; edge = edge->next)
        if (edge->other == objectAt<b2Body>(other) && edge->contact->IsTouching()) return true;
    return false;
}

void push(Address body, Push kind, float x, float y, float atX, float atY, bool wakes) {
    b2Body& it = *objectAt<b2Body>(body);
    switch (kind) {
    case Push::Force: return it.ApplyForceToCenter(toMeters(x, y), wakes);
    case Push::Impulse: return it.ApplyLinearImpulseToCenter(toMeters(x, y), wakes);
    case Push::ForceAt: return it.ApplyForce(toMeters(x, y), toMeters(atX, atY), wakes);
    case Push::ImpulseAt: return it.ApplyLinearImpulse(toMeters(x, y), toMeters(atX, atY), wakes);
    case Push::Torque: return it.ApplyTorque(toSquareMeters(x), wakes);
    case Push::AngularImpulse: return it.ApplyAngularImpulse(toSquareMeters(x), wakes);
    }
}

}  // namespace corsac::love::physics
