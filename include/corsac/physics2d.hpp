#pragma once

// Rigid bodies, joints, characters and collision queries in 2D. Lengths are in the world's own units, masses in
// kilograms, and angles in radians from +X towards +Y. Use a world from one thread at a time.
//
// Copies of a handle refer to the same object. A world owns its bodies and joints: they last until they are destroyed,
// or until the world's last handle goes, and any later use of them is an error.

#include <corsac/math.hpp>
#include <corsac/physics.hpp>

#include <any>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {
class Draw;
class Image;
struct Instance;
}  // namespace corsac

namespace corsac::physics2d {

using physics::BodyType, physics::Capsule, physics::Limits, physics::Motor, physics::Phase;

struct BodyState;
struct JointState;
struct ShapeState;
struct TouchState;
struct WorldState;
class Body;
class Joint;

using Points = std::vector<Vec2>;

// Shapes

/// Exactly one of the first eight is given. What is left out of the material and the filter is the body's.
struct ShapeOptions {
    std::optional<Vec2> box;       ///< its full width and height
    std::optional<double> circle;  ///< its radius
    std::optional<Capsule> capsule;
    std::optional<Points> polygon;  ///< convex or concave, in either winding
    std::optional<Points> hull;     ///< the convex polygon around these
    std::optional<Points> chain;    ///< a line with no inside, which is solid from both sides
    std::optional<Points> loop;     ///< likewise, with its ends joined
    /// The borders of a solid area, as `outlines` gives them: it lies to the left of each.
    std::optional<std::vector<Points>> outlines;

    Vec2 offset;       ///< in the body
    double angle = 0;  ///< likewise

    std::optional<double> density;   ///< kilograms in a square metre; 1, or 0 for a sensor
    std::optional<double> friction;  ///< 0.5
    std::optional<double> bounce;    ///< 0
    std::optional<bool> sensor;      ///< it reports contacts, and stops nothing
    std::optional<bool> oneWay;      ///< it is solid only from above
    std::optional<std::string> layer;
    std::optional<std::vector<std::string>> ignores;  ///< layers that it passes through
    std::optional<int> group;                         ///< see FilterBits
    std::optional<unsigned> category, mask;
};

/// A second test beside layers. Shapes of one group always pass it if that is positive, and never if it is negative.
/// Others pass if each has a bit of its category in the other's mask.
struct FilterBits {
    int group = 0;
    unsigned category = 1, mask = ~0U;
};

struct MassData {
    double mass = 1;
    Vec2 center;         ///< in the body
    double inertia = 0;  ///< about the centre; with 0, nothing turns the body
};

/// One shape of a body.
class Shape {
public:
    Shape() = default;
    explicit Shape(std::shared_ptr<ShapeState> state) : state_(std::move(state)) {}
    friend bool operator==(const Shape&, const Shape&) = default;

    Body body() const;
    /// Its place among those that its body has had, from 1.
    int number() const;

    double density() const;
    /// Works out the body's mass again, in place of any that was set.
    void setDensity(double density);
    double friction() const;
    void setFriction(double friction);
    double bounce() const;
    void setBounce(double bounce);
    bool isSensor() const;
    void setSensor(bool sensor);
    bool isOneWay() const;
    void setOneWay(bool oneWay);
    std::string layer() const;
    void setLayer(std::string_view layer);
    FilterBits filterBits() const;
    void setFilterBits(const FilterBits& bits);
    /// What it adds to its body's.
    MassData massData() const;

    std::any& data() const;
    void destroy();
    bool isDestroyed() const;

    /// For the engine's own use.
    const std::shared_ptr<ShapeState>& state() const { return state_; }

private:
    std::shared_ptr<ShapeState> state_;
};

/// A solid area for `outlines` to trace.
struct AreaOptions {
    /// The grid, from its top row down. A space, '.', '0' or a zero byte is empty, and any other byte is solid.
    std::vector<std::string> rows;
    Vec2 tileSize = {1, 1};
    Vec2 origin;                   ///< the grid's corner with the smallest coordinates
    bool yDown = false;            ///< the top row is the one with the smallest y
    std::vector<Points> polygons;  ///< more solid parts, such as slopes, in either winding. They may overlap
};

/// Merges tiles and polygons into borders with no seams, for the shape option `outlines`.
std::vector<Points> outlines(const AreaOptions& area);

// Bodies

struct BodyOptions {
    BodyType type = BodyType::Dynamic;
    Vec2 position;
    double angle = 0;
    Vec2 velocity;
    double angularVelocity = 0;

    // Its first shape, as in ShapeOptions.
    std::optional<Vec2> box;
    std::optional<double> circle;
    std::optional<Capsule> capsule;
    std::optional<Points> polygon, hull, chain, loop;
    std::optional<std::vector<Points>> outlines;
    Vec2 offset;
    std::vector<ShapeOptions> shapes;  ///< any others

    // For each shape that does not give its own.
    std::optional<double> density, friction, bounce;
    std::optional<bool> sensor, oneWay;
    std::optional<std::string> layer;
    std::optional<std::vector<std::string>> ignores;
    std::optional<int> group;
    std::optional<unsigned> category, mask;

    std::optional<double> mass;              ///< in place of what the densities give
    double damping = 0, angularDamping = 0;  ///< the rates at which its speeds die away, in each second
    double gravityScale = 1;
    bool fixedRotation = false;
    bool continuous = false;  ///< it cannot pass through dynamic bodies either, however fast it is
    bool sleep = true;        ///< it may fall asleep when at rest
    bool awake = true;
    bool enabled = true;
};

struct Bounds {
    Vec2 min, max;
};

class Body {
public:
    Body() = default;
    explicit Body(std::shared_ptr<BodyState> state) : state_(std::move(state)) {}
    friend bool operator==(const Body& a, const Body& b) { return a.state_ == b.state_; }

    /// No other body or joint of its world ever has it. It is 0 for a default-constructed handle.
    std::int64_t id() const;
    /// Whatever the game keeps with it. It can still be read once the body is destroyed.
    std::any& data() const;

    Vec2 position() const;
    /// Puts it there at once, whatever is in the way.
    void setPosition(Vec2 position);
    double angle() const;
    void setAngle(double angle);
    /// Has a kinematic body travel there during the next steps that `step` takes, and then stop.
    void moveTo(Vec2 position, std::optional<double> angle = {});
    Vec2 toWorld(Vec2 point) const;
    Vec2 toLocal(Vec2 point) const;
    Bounds bounds() const;

    Vec2 velocity() const;
    void setVelocity(Vec2 velocity);
    double angularVelocity() const;
    void setAngularVelocity(double speed);
    Vec2 velocityAt(Vec2 point) const;

    /// A force or torque lasts for the next call of `step`. Points are in the world.
    void applyForce(Vec2 force);
    void applyForceAt(Vec2 force, Vec2 point);
    void applyTorque(double torque);
    void applyImpulse(Vec2 impulse);
    void applyImpulseAt(Vec2 impulse, Vec2 point);
    void applyAngularImpulse(double impulse);

    /// It is 0 unless the body is dynamic or a character.
    double mass() const;
    /// Keeps the centre of mass, and scales the inertia.
    void setMass(double mass);
    /// In the world.
    Vec2 centerOfMass() const;
    MassData massData() const;
    void setMassData(const MassData& mass);
    /// Returns to what the shapes' densities give.
    void resetMass();

    BodyType type() const;
    void setType(BodyType type);
    double damping() const;
    double angularDamping() const;
    void setDamping(double damping, std::optional<double> angularDamping = {});
    double gravityScale() const;
    void setGravityScale(double scale);
    bool hasFixedRotation() const;
    void setFixedRotation(bool fixed);
    bool isContinuous() const;
    void setContinuous(bool continuous);
    bool maySleep() const;
    void setSleep(bool sleep);
    bool isAwake() const;
    void setAwake(bool awake);
    bool isEnabled() const;
    /// A disabled body stays where it is, touches nothing and is in no query.
    void setEnabled(bool enabled);

    /// These three change all of its shapes, and those that are added later.
    void setFriction(double friction);
    void setBounce(double bounce);
    void setLayer(std::string_view layer);
    std::string layer() const;

    Shape addShape(const ShapeOptions& options);
    /// The one that contacts and hits give that number for.
    Shape shape(int number = 1) const;
    std::vector<Shape> shapes() const;
    std::vector<Joint> joints() const;
    /// The bodies that it touched in the last step, in order of creation.
    std::vector<Body> touching() const;

    /// Where to draw it: between its last two steps.
    Vec2 drawPosition() const;
    double drawAngle() const;
    /// Draws a sprite there. With no scale, the image is stretched over the box around the body's shapes.
    void draw(Draw& draw, const Image& image, std::optional<double> scaleX = {},
              std::optional<double> scaleY = {}) const;
    /// Moves and turns the 2D transform there.
    void place(Draw& draw) const;

    /// Its joints go with it. A second call does nothing.
    void destroy();
    bool isDestroyed() const;

    /// For the engine's own use.
    const std::shared_ptr<BodyState>& state() const { return state_; }

private:
    std::shared_ptr<BodyState> state_;
};

// Characters

/// The defaults of lengths are in metres.
struct CharacterOptions {
    Vec2 position;                 ///< of its centre
    std::optional<double> radius;  ///< of an upright capsule; 0.3
    std::optional<double> height;  ///< 1.8
    std::optional<Vec2> box;       ///< its full size, in place of the capsule
    double maxSlope = 50 * pi / 180;
    std::optional<double> stepHeight;  ///< 0.3, or a quarter of its height if that is less
    std::optional<double> snap;        ///< how far it follows ground that falls away; as `stepHeight`
    std::optional<double> pushForce;   ///< the most that it pushes dynamic bodies with; five times its weight
    std::optional<double> mass;        ///< that of a body of its shape
    double gravityScale = 1;
    std::string layer = "default";
    std::vector<std::string> ignores;
};

struct Ground {
    Body body;
    Vec2 normal;
};

/// A body that walks where it is told to, and that stays upright. Its `setVelocity` sets the speeds of walking and of
/// falling, and an impulse knocks it back.
class Character : public Body {
public:
    using Body::Body;

    /// Sets the velocity at which it walks until the next call. `y` counts only while it has no gravity.
    void walk(double x, double y = 0);
    /// Sets its upward speed, whether or not it is on the ground.
    void jump(double speed);
    /// Falls through the one-way platform that it stands on. Gives whether there was one.
    bool drop();
    /// Slides by that much at once, as in a step but with no gravity. Gives how far it went.
    Vec2 move(Vec2 distance);

    bool isGrounded() const;
    std::optional<Ground> ground() const;
    /// The seconds since it was last on the ground.
    double airTime() const;
    /// Whether one stopped it in its last step or `move`.
    bool isOnWall() const;
    bool isOnCeiling() const;
};

// Joints

enum class JointType : std::uint8_t {
    Hinge,
    Slider,
    Fixed,
    Spring,
    Distance,
    Rope,
    Wheel,
    Pulley,
    Gear,
    Mouse,
    Motor,
    Friction
};

struct Anchors {
    Vec2 a, b;
};

/// Its angles, travel and speeds are those of its body `a` relative to `b`.
class Joint {
public:
    Joint() = default;
    explicit Joint(std::shared_ptr<JointState> state) : state_(std::move(state)) {}
    friend bool operator==(const Joint&, const Joint&) = default;

    std::int64_t id() const;
    std::any& data() const;
    JointType type() const;
    Body a() const;
    /// Nothing if it is joined to the world.
    std::optional<Body> b() const;
    /// In the world.
    Anchors anchors() const;

    /// The angle of a hinge or a fixed joint, the travel of a slider or a wheel, the length of a pulley's rope on the
    /// side of `a`, or else the distance between the anchors.
    double position() const;
    /// The rate at which that changes. For a wheel, it is how fast the wheel turns.
    double speed() const;
    /// The sizes of what held it together in its last step.
    double force() const;
    double torque() const;
    /// That force as it acted on `a`, and that torque.
    Vec2 reactionForce() const;
    double reactionTorque() const;
    /// The force or torque that its motor used in that step.
    double motorForce() const;

    /// With no `force`, the motor keeps the one that it had.
    void setMotor(double speed, std::optional<double> force = {});
    void clearMotor();
    void setLimits(double low, double high);
    void clearLimits();
    /// A frequency of 0 makes a fixed or distance joint rigid, and takes the spring of any other away.
    void setSpring(double frequency, std::optional<double> damping = {});
    void setLength(double length);
    void setRatio(double ratio);
    /// Where a mouse joint pulls to, or where in `b` a motor joint holds `a`.
    void setTarget(Vec2 target, std::optional<double> angle = {});
    void setMaxForce(double force, std::optional<double> torque = {});
    /// What is left out never breaks it.
    void setBreak(std::optional<double> force = {}, std::optional<double> torque = {});

    /// Gears that use it go with it. A second call does nothing.
    void destroy();
    /// True once it has broken, too.
    bool isDestroyed() const;

    /// For the engine's own use.
    const std::shared_ptr<JointState>& state() const { return state_; }

private:
    std::shared_ptr<JointState> state_;
};

/// Points are in the world. An option that the type has no use for is an error.
struct JointOptions {
    JointType type = JointType::Hinge;
    std::optional<Body> a;        ///< every type but a gear needs it
    std::optional<Body> b;        ///< the world itself unless given
    std::optional<Vec2> anchor;   ///< on `a`; its position
    std::optional<Vec2> anchorB;  ///< on `b`; its position for a joint with a length, and otherwise `anchor`
    std::optional<Vec2> axis;     ///< of a slider, {1, 0}, or of a wheel's suspension, {0, 1}
    std::optional<double> angle;  ///< of `a` less that of `b` where the joint's own angle is 0; as it is now
    std::optional<Limits> limits;
    std::optional<Motor> motor;
    std::optional<double> frequency;            ///< of its spring, in hertz
    std::optional<double> damping;              ///< 0 swings for ever, and 1 just stops without swinging
    std::optional<double> length;               ///< the distance between the anchors as it is now
    std::optional<double> ratio;                ///< of a pulley or a gear; 1
    Points pulleys;                             ///< the two points that a pulley's rope runs over, first that of `a`
    std::vector<Joint> joints;                  ///< the two hinges or sliders that a gear couples
    std::optional<double> maxForce, maxTorque;  ///< of a mouse, motor or friction joint
    std::optional<double> correction;           ///< the share of its error that a motor joint removes in a step; 0.3
    std::optional<bool> collide;                ///< whether its bodies collide; only a pulley's and a friction joint's
    std::optional<double> breakForce, breakTorque;
};

// Contacts

/// Two shapes began to touch, or parted. If one is a sensor or a character, it is `a`.
struct Contact {
    Phase phase = Phase::Begin;
    Body a, b;
    int shapeA = 1, shapeB = 1;
    bool sensor = false;
    // The rest are 0 in a contact that ends.
    Vec2 point;
    Vec2 normal;         ///< from `a` to `b`
    double impulse = 0;  ///< that pushed them apart in that step
    double speed = 0;    ///< at which they were closing
};

/// Two convex pieces of shapes that touch, as the solver has them. It is valid until its callback returns, or if it
/// came from World::touches, until the world next changes.
class Touch {
public:
    explicit Touch(TouchState* state) : state_(state) {}
    friend bool operator==(const Touch&, const Touch&) = default;

    Shape a() const;
    Shape b() const;
    /// Which edge of a chain each is.
    std::array<int, 2> edges() const;
    /// From `a` to `b`. A sensor has neither a normal nor points.
    Vec2 normal() const;
    Points points() const;

    /// What `preSolve` disables is left out of this step.
    bool isEnabled() const;
    void setEnabled(bool enabled);
    /// These last for as long as the pieces stay near each other.
    double friction() const;
    void setFriction(double friction);
    double bounce() const;
    void setBounce(double bounce);
    /// Makes the surface move, as that of a conveyor belt does.
    double surfaceSpeed() const;
    void setSurfaceSpeed(double speed);

private:
    TouchState* state_;
};

struct PointImpulse {
    double normal = 0, tangent = 0;
};

/// Hears from the solver in the middle of a step. `end` also comes from calls that destroy or disable things. A
/// callback may read anything, and change velocities, forces and materials. Making, destroying or placing anything is
/// an error there. An exception leaves the world sound, and comes out of the call that led to it once that has
/// finished.
class Listener {
public:
    Listener() = default;
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    virtual ~Listener() = default;

    /// Asked when two shapes that their filters let collide come near each other.
    virtual bool collides(const Shape& /*a*/, const Shape& /*b*/) { return true; }
    virtual void begin(Touch /*touch*/) {}
    virtual void end(Touch /*touch*/) {}
    virtual void preSolve(Touch /*touch*/) {}
    virtual void postSolve(Touch /*touch*/, std::span<const PointImpulse> /*impulses*/) {}
};

// Queries

struct Filter {
    std::vector<std::string> layers;   ///< only these; all if it is empty
    std::vector<std::string> ignores;  ///< not these layers
    std::vector<Body> except;
    std::optional<BodyType> type;
    bool sensors = false;  ///< a query finds sensors too
};

/// Exactly one of the first four is given.
struct QueryShape {
    std::optional<Vec2> box;
    std::optional<double> circle;
    std::optional<Capsule> capsule;
    std::optional<Points> polygon;
    double angle = 0;
};

struct Hit {
    Body body;
    Vec2 point;
    Vec2 normal;          ///< out of the body
    double fraction = 0;  ///< of the way
    double distance = 0;
    int shape = 1;
};

// Worlds

struct WorldOptions {
    std::optional<Vec2> gravity;  ///< 9.81 metres a second squared, towards -Y
    double meter = 1;             ///< the units in a metre, such as 32 for a world in pixels
    double fixedStep = 1.0 / 60;
    int maxSteps = 120;  ///< in one call of `step`
    int iterations = 8;  ///< of the solver; more make stacks and chains stiffer
    bool sleep = true;
    std::vector<std::string> layers;  ///< if any are given, another name is an error
    double maxStepDistance = 100;     ///< the most metres that a body moves in one step
    bool sensesKinematic = true;      ///< sensors report pairs of bodies of which neither is dynamic
};

struct Placements {
    int count = 0;  ///< of the bodies, which may be more than there was room for
    Vec2 origin;    ///< what the instances' positions are relative to
};

class World {
public:
    explicit World(const WorldOptions& options = {});

    Body body(const BodyOptions& options = {});
    Character character(const CharacterOptions& options = {});
    Joint joint(const JointOptions& options);

    /// Adds `dt` to the time owed, and takes the whole fixed steps that this makes. Gives how many.
    int step(double dt);
    /// Takes one step of exactly `dt`, apart from that clock, with 0 to 1 s.
    void stepOnce(double dt, std::optional<int> velocityIterations = {}, std::optional<int> positionIterations = {});
    /// The seconds that have been simulated.
    double time() const;
    /// Where between their last two steps bodies are drawn, from 0 to 1.
    double interpolation() const;

    /// What happened in the last call of `step`, in order. The list stays as it is until the next, whatever is
    /// destroyed.
    std::span<const Contact> contacts() const;
    std::span<const Joint> brokenJoints() const;
    std::vector<Touch> touches() const;
    /// Null for none.
    void setListener(std::shared_ptr<Listener> listener);
    /// True inside a listener's callback.
    bool isLocked() const;

    Vec2 gravity() const;
    void setGravity(Vec2 gravity);
    void setSleep(bool sleep);
    bool collides(std::string_view layerA, std::string_view layerB) const;
    void setCollides(std::string_view layerA, std::string_view layerB, bool collides);

    /// In order of creation, with sensors and disabled bodies.
    std::vector<Body> bodies(const Filter& filter = {}) const;
    int bodyCount() const;
    std::vector<Joint> joints() const;

    /// The first hit. A ray does not hit a shape that it starts inside.
    std::optional<Hit> raycast(Vec2 from, Vec2 to, const Filter& filter = {}) const;
    /// The first hit on each shape, nearest first.
    std::vector<Hit> raycastAll(Vec2 from, Vec2 to, const Filter& filter = {}) const;
    /// What the shape first meets as it slides. One that it overlaps at the start is a hit at 0.
    std::optional<Hit> shapecast(const QueryShape& shape, Vec2 from, Vec2 to, const Filter& filter = {}) const;
    /// In order of creation.
    std::vector<Body> overlap(const QueryShape& shape, Vec2 position, const Filter& filter = {}) const;
    std::vector<Body> overlapPoint(Vec2 point, const Filter& filter = {}) const;
    /// The nearest point of any surface. Its distance is negative if `point` is inside a convex shape.
    std::optional<Hit> nearest(Vec2 point, double maxDistance, const Filter& filter = {}) const;

    /// Draws every shape and joint, for debugging.
    void draw(Draw& draw) const;
    /// Calls Body::draw for each enabled body that passes, leaving out static ones unless the filter names that type.
    void drawBodies(Draw& draw, const Image& image, const Filter& filter = {}, std::optional<double> scale = {}) const;
    /// Writes the placements of those same bodies for Draw::instances, as far as there is room. Scales and colours
    /// are left alone.
    Placements placeInstances(std::span<Instance> instances, const Filter& filter = {}) const;

    /// Destroys everything in it now. Any later use is an error.
    void release();

    /// For the engine's own use.
    const std::shared_ptr<WorldState>& state() const { return state_; }

private:
    std::shared_ptr<WorldState> state_;
};

}  // namespace corsac::physics2d
