#pragma once

// Box2D in single precision, with LÖVE's units. Lua keeps the objects, and names Box2D's by their addresses, which it
// forgets when they are destroyed. It also refuses the changes that are not allowed in a step. Truth is 1 or 0.

#include <cstdint>
#include <memory>
#include <vector>

namespace corsac::love::physics {

using Address = double;

struct Pair {
    float a = 0, b = 0;
};

struct Values {
    float a = 0, b = 0, c = 0, d = 0, e = 0;
};

// In pixels.
void setMeter(float length);
float meter();

// The functions that list things give how many there are, and leave them at `listed` until the next does. Each is an id
// that Lua gave, or a contact's slot.
Address listed();

class World {
public:
    World(float gravityX, float gravityY, bool sleeps);
    Address address() const;
    void release();

    struct State;

private:
    std::shared_ptr<State> state_;
};

enum class WorldValue : std::uint8_t {
    Gravity,
    SleepingAllowed,
    BodyCount,
    JointCount,
    ContactCount,
    Origin,
    Listening
};
Pair worldValue(Address world, WorldValue which);
// The bits of `Listening` are those of `Event`.
void setWorldValue(Address world, WorldValue which, float a, float b);

enum class Event : std::uint8_t { Begin, End, PreSolve, PostSolve, Filter };

// Calls `callback` for each event, with `cells` set to the event, the two fixtures, the contact's slot and serial
// number, and the count and the values of any impulses. For `Filter`, the callback sets the first cell to its answer.
void step(Address world, float seconds, int velocityIterations, int positionIterations, void (*callback)(),
          double* cells);

enum class Listing : std::uint8_t { Bodies, Joints, Contacts, BodyFixtures, BodyJoints, BodyContacts };
// `body` is 0 for the world's own.
int list(Address world, Address body, Listing which);
int queryBox(Address world, float left, float top, float right, float bottom);
// Every hit, in the order of Box2D's search, as a fixture, a point, a normal and a fraction. With `clips`, only
// those that are no further than all before them.
int castRay(Address world, float x1, float y1, float x2, float y2, bool clips);

// It changes when the slot's contact ends or is destroyed.
double contactSerial(Address world, int slot);

enum class ContactValue : std::uint8_t {
    Positions,
    Normal,
    Friction,
    Restitution,
    Enabled,
    Touching,
    TangentSpeed,
    Children,
    UsualFriction,
    UsualRestitution
};
// `Positions` gives their count last, and `Children` gives the fixtures after them.
Values contactValue(Address world, int slot, ContactValue which);
void setContactValue(Address world, int slot, ContactValue which, float value);

// `type` is 0 for static, 1 for kinematic and 2 for dynamic.
Address newBody(Address world, int id, float x, float y, int type);
void destroyBody(Address body);

enum class BodyValue : std::uint8_t {
    Position,
    Angle,
    LinearVelocity,
    AngularVelocity,
    WorldCenter,
    LocalCenter,
    Mass,
    Inertia,
    AngularDamping,
    LinearDamping,
    GravityScale,
    Type,
    Bullet,
    Active,
    Awake,
    SleepingAllowed,
    FixedRotation,
    WorldPoint,
    WorldVector,
    LocalPoint,
    LocalVector,
    LinearVelocityFromWorldPoint,
    LinearVelocityFromLocalPoint
};
// From `WorldPoint` on, they are of (x, y), and cannot be set.
Pair bodyValue(Address body, BodyValue which, float x, float y);
void setBodyValue(Address body, BodyValue which, float a, float b);
void setMassData(Address body, float x, float y, float mass, float inertia);
void resetMassData(Address body);
bool areTouching(Address body, Address other);

enum class Push : std::uint8_t { Force, Impulse, ForceAt, ImpulseAt, Torque, AngularImpulse };
void push(Address body, Push kind, float x, float y, float atX, float atY, bool wakes);

enum class ShapeKind : std::uint8_t { Circle, Rectangle, Polygon, Edge, Chain, Loop };

class Shape {
public:
    // A circle is x, y and radius, a rectangle x, y, width, height and angle, and the rest are points.
    Shape(ShapeKind kind, const std::vector<double>& numbers);
    // A copy, or with a `child` from 0, that edge of a chain.
    static Shape copy(Address shape, int child);
    Address address() const;

private:
    Shape() = default;
    std::shared_ptr<void> shape_;
};

// The vertices give whether there is one third, and have none if they are set to NaN.
enum class ShapeValue : std::uint8_t { Radius, Point, ChildCount, PreviousVertex, NextVertex, Convex, Mass };
Values shapeValue(Address shape, ShapeValue which, float density);
void setShapeValue(Address shape, ShapeValue which, float a, float b);
// Lists coordinates.
int listPoints(Address shape);

// These place the shape where `body` is, or if that is 0, at (x, y) and the angle.
bool containsPoint(Address shape, Address body, float x, float y, float angle, float pointX, float pointY);
// The normal, the fraction, and whether it hits.
Values castAtShape(Address shape, Address body, float x, float y, float angle, int child, float x1, float y1, float x2,
                   float y2, float maxFraction);
Values boundsOfShape(Address shape, float x, float y, float angle, int child);

Address newFixture(Address body, Address shape, int id, float density);
void destroyFixture(Address fixture);
Address shapeOf(Address fixture);

enum class FixtureValue : std::uint8_t { Friction, Restitution, Density, Sensor, Filter, Mass, Bounds };
Values fixtureValue(Address fixture, FixtureValue which, int child);
void setFixtureValue(Address fixture, FixtureValue which, float a, float b, float c);
// The distance, and the nearest point of each.
Values distanceBetween(Address fixture, Address other);

enum class JointKind : std::uint8_t {
    Distance,
    Mouse,
    Revolute,
    Prismatic,
    Pulley,
    Gear,
    Friction,
    Weld,
    Wheel,
    Rope,
    Motor
};
// A gear's `first` and `second` are joints, and the others' are bodies. The numbers are in the order of LÖVE's call.
Address newJoint(Address world, int id, JointKind kind, Address first, Address second, bool collides,
                 const std::vector<double>& numbers);
void destroyJoint(Address joint);

enum class JointValue : std::uint8_t {
    Anchors,
    ReactionForce,
    ReactionTorque,
    Length,
    MaxLength,
    Frequency,
    DampingRatio,
    MaxForce,
    MaxTorque,
    Ratio,
    LinearOffset,
    AngularOffset,
    CorrectionFactor,
    Target,
    Position,
    Speed,
    MotorEnabled,
    MotorSpeed,
    MaxMotor,
    Motor,
    LimitsEnabled,
    Limits,
    Axis,
    ReferenceAngle,
    GroundAnchors,
    LengthA,
    LengthB
};
// The joint must be of a kind that has the value.
Values jointValue(Address joint, JointValue which, float rate);
void setJointValue(Address joint, JointValue which, float a, float b);

}  // namespace corsac::love::physics
