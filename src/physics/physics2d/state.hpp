#pragma once

// What the handles of <corsac/physics2d.hpp> refer to. Lengths here are in metres.

#include "physics/checks.hpp"
#include "physics/clock.hpp"
#include "physics/ids.hpp"
#include "physics/layers.hpp"
#include "physics2d/contacts.hpp"
#include "physics2d/geometry.hpp"
#include "physics2d/tree.hpp"

#include <exception>
#include <limits>
#include <utility>

namespace corsac::physics2d {

using physics::finite, physics::notNegative, physics::strongest, physics::within;

inline constexpr double mostBounce = 100;

// A shape's material and filter. A body has one too, which its shapes start from.
struct Surface {
    std::optional<double> density;
    double friction = 0.5, bounce = 0;
    bool isSensor = false, isOneWay = false;
    int layer = 0;
    physics::LayerSet ignores = 0;
    FilterBits bits;

    double densityInForce() const { return density.value_or(isSensor ? 0 : 1); }
};

struct ShapeState : std::enable_shared_from_this<ShapeState> {
    BodyState* body = nullptr;  // null once it is destroyed
    int number = 0;
    bool isSimple = true;     // it has one convex piece
    std::int64_t serial = 0;  // among all the world's shapes
    Surface surface;
    Geometry geometry;
    std::vector<b2Fixture*> fixtures;
    std::any data;
};

struct Placement {
    Vec2 position;
    double angle = 0;
};

struct Load {
    Vec2 force;
    double torque = 0;
};

struct CharacterState {
    Convex hull;         // about its centre
    double leastUp = 0;  // the upward part of the normal of the steepest ground
    double stepHeight = 0, snap = 0, pushForce = 0, mass = 0;

    Vec2 start;  // its position before the solver's step
    Vec2 walking;
    double falling = 0;  // along +Y
    Vec2 knocked;        // from impulses; it dies away on the ground
    double carried = 0;  // along X, from the platform that it last stood on
    Vec2 velocity;       // what came of all that

    std::shared_ptr<ShapeState> ground;
    Vec2 groundNormal, groundPoint;
    Vec2 foothold;  // `groundPoint` in the ground's own frame
    Vec2 groundVelocity;
    double airTime = 0;
    bool isOnWall = false, isOnCeiling = false;
    std::vector<std::shared_ptr<ShapeState>> touched;
};

struct BodyState : std::enable_shared_from_this<BodyState> {
    // Drawing reads only this first part, which saves it a visit to the solver's body.
    WorldState* world = nullptr;  // null once it is destroyed
    b2Body* body = nullptr;
    // In the world's units: where it is, which Lua reads too and is NaN once it is destroyed, and where drawing starts.
    Placement shown, before;
    Box box;  // around its shapes, in its own frame
    BodyType type = BodyType::Dynamic;
    bool isEnabled = true;
    Surface surface;

    std::int64_t id = 0;
    std::size_t index = 0;       // in the world's list
    std::int64_t listedIn = -1;  // the last call of `step` whose contacts name it
    std::vector<std::shared_ptr<ShapeState>> shapes;
    int shapesMade = 0;
    std::optional<double> ownMass;
    std::optional<MassData> ownMassData;
    Load load, meanLoad;              // for the next call of `step`, and over the calls since the last step
    Vec2 began;                       // its centre of mass before this step; kept only in a world with sensors
    std::optional<Placement> target;  // of `moveTo`
    bool isDriven = false;            // it is in the world's list of that name
    std::unique_ptr<CharacterState> character;
    std::any data;

    Placement placement() const { return {fromB2(body->GetPosition()), body->GetAngle()}; }
    // In the world's units.
    Placement drawn(double share) const {
        return {math::lerp(before.position, shown.position, share), math::lerp(before.angle, shown.angle, share)};
    }
    // Call it whenever the body has moved, or changed its type or whether it is enabled.
    inline void show();
    void bury() { world = nullptr, shown.position.x = std::numeric_limits<double>::quiet_NaN(); }
    Body handle() { return Body(shared_from_this()); }
};

struct JointState : std::enable_shared_from_this<JointState> {
    static constexpr double never = std::numeric_limits<double>::infinity();

    WorldState* world = nullptr;  // null once it is destroyed
    b2Joint* joint = nullptr;     // Box2D's body B is our `a`
    JointType type = JointType::Hinge;
    std::int64_t id = 0;
    std::size_t index = 0;
    double frequency = 0, damping = 0;
    std::optional<double> motorForce;
    std::optional<Limits> lengths;  // of a spring or a distance joint
    double breakForce = never, breakTorque = never;
    std::vector<JointState*> gears;  // that use it
    std::any data;
};

// Objects in order of creation. Removing one leaves a hole, and the holes are closed once they are half of the list.
template <class State>
class Roster {
public:
    void add(std::shared_ptr<State> state) {
        state->index = all_.size();
        all_.push_back(std::move(state));
    }

    void remove(const State& state) {
        all_[state.index] = nullptr;
        if (2 * ++holes_ < all_.size()) return;
        std::erase(all_, nullptr);
        for (std::size_t i = 0; i < all_.size(); ++i) all_[i]->index = i;
        holes_ = 0;
    }

    std::size_t size() const { return all_.size() - holes_; }

    // `visit` must not add or remove any.
    void each(auto&& visit) const {
        constexpr std::size_t ahead = 8, cacheLine = 64;
        for (std::size_t i = 0; i < all_.size(); ++i) {
            if (const auto* coming = reinterpret_cast<const char*>(all_[std::min(i + ahead, all_.size() - 1)].get()))
                for (std::size_t line = 0; line < 3; ++line) __builtin_prefetch(coming + line * cacheLine);
            if (all_[i]) visit(*all_[i]);
        }
    }

private:
    std::vector<std::shared_ptr<State>> all_;
    std::size_t holes_ = 0;
};

struct WorldState {
    explicit WorldState(const WorldOptions& options);
    ~WorldState();
    WorldState(const WorldState&) = delete;
    WorldState& operator=(const WorldState&) = delete;

    void release();
    const b2DynamicTree& tree() const { return solver->GetContactManager().m_broadPhase.GetTree(); }
    // The sign of the y that points away from gravity.
    double up() const { return solver->GetGravity().y > 0 ? -1 : 1; }
    double interpolation() const { return isOnClock ? clock.interpolation() : 1; }
    // Throws what a listener threw during the call that is ending.
    void passOnFailure() {
        if (failure) std::rethrow_exception(std::exchange(failure, nullptr));
    }

    const double meter, maxStepDistance;
    const int iterations;
    const bool sensesKinematic;
    physics::Clock clock;
    physics::Layers layers;
    physics::Ids ids;
    ContactBook book{*this};
    std::unique_ptr<b2World> solver;  // null once it is released
    b2Body* anchor = nullptr;         // what a joint to the world holds on to

    Roster<BodyState> bodies;
    Roster<JointState> joints;
    std::vector<BodyState*> characters;
    std::vector<std::shared_ptr<BodyState>> driven;  // those with a load or a target
    std::vector<ShapeState*> solids;                 // the shapes that are outlines
    std::vector<Joint> broken;
    std::int64_t shapesMade = 0;

    double lastDt = 0;      // of the last step, or 0 before the first
    double ownTime = 0;     // from `stepOnce`
    bool isOnClock = true;  // the last steps came from `step`
    bool isLocked = false;
    bool hasSensors = false;  // or has had any
    bool needsPairs = false;  // a filter has changed, so shapes that overlap may have no contact yet
    std::shared_ptr<Listener> listener;
    std::exception_ptr failure;
};

inline void BodyState::show() {
    shown = {fromB2(body->GetPosition()) * world->meter, body->GetAngle()};
    type = static_cast<BodyType>(body->GetType());
    isEnabled = body->IsEnabled();
}

inline ShapeState& shapeOf(b2Fixture* fixture) {
    return *reinterpret_cast<ShapeState*>(fixture->GetUserData().pointer);  // NOLINT(performance-no-int-to-ptr)
}
// Null for the world's anchor.
inline BodyState* bodyOf(b2Body* body) {
    return reinterpret_cast<BodyState*>(body->GetUserData().pointer);  // NOLINT(performance-no-int-to-ptr)
}
inline JointState& jointOf(b2Joint* joint) {
    return *reinterpret_cast<JointState*>(joint->GetUserData().pointer);  // NOLINT(performance-no-int-to-ptr)
}

[[noreturn]] void refuseGone(const char* call, const char* what, bool wasMade);

// These give the state behind a handle, or throw if it is gone.
inline WorldState& live(const World& world, const char* call) {
    if (!world.state() || !world.state()->solver) refuseGone(call, nullptr, true);
    return *world.state();
}
inline BodyState& live(const Body& body, const char* call) {
    if (!body.state() || !body.state()->world) refuseGone(call, "body", body.state() != nullptr);
    return *body.state();
}
inline ShapeState& live(const Shape& shape, const char* call) {
    if (!shape.state() || !shape.state()->body) refuseGone(call, "shape", shape.state() != nullptr);
    return *shape.state();
}
inline JointState& live(const Joint& joint, const char* call) {
    if (!joint.state() || !joint.state()->world) refuseGone(call, "joint", joint.state() != nullptr);
    return *joint.state();
}

// Throws inside a listener's callback.
void requireUnlocked(const WorldState& world, const char* call);

// shape.cpp

// `given` over `base`.
Surface surfaceOf(const ShapeOptions& given, Surface base, WorldState& world, const char* call);
// The caller then calls `updateMass`.
ShapeState& attachShape(BodyState& body, Geometry geometry, const Surface& surface);
// Whether layers and filter bits let them meet.
bool filtersAgree(const WorldState& world, const Surface& a, const Surface& b);
// Has the solver ask again which shapes this one collides with.
void refilter(ShapeState& shape);
// Takes it out of the world's lists and characters' contacts, before its fixtures are destroyed.
void forgetShape(ShapeState& shape);

// body.cpp

BodyState& makeBody(WorldState& world, const b2BodyDef& definition, const Surface& surface);
void updateMass(BodyState& body);
// Wakes the body, and whatever rests on it or now overlaps it.
void wakeAround(BodyState& body);
// Likewise, for only a box in the body's own frame.
void wakeWithin(BodyState& body, const Box& part);
// Each once, in order of creation.
std::vector<Body> handlesOf(std::vector<BodyState*> bodies);

// joint.cpp

void destroyJoint(JointState& joint, bool hasBroken);
// Works out its spring again, from the masses of its bodies.
void tuneSpring(JointState& joint);
void breakJoints(WorldState& world);

// crossings.cpp

// Lists a beginning and an end for each shape that has passed right through a sensor since the bodies were at `began`.
void senseCrossings(WorldState& world, double dt);

// character.cpp

// These come before and after the solver's step.
void prepareCharacter(BodyState& body);
void stepCharacter(BodyState& body, double dt);
// Ends its contacts, and takes it off the ground.
void liftCharacter(BodyState& body);
// Likewise, for one shape that is going.
void forgetTouch(BodyState& body, ShapeState& shape);
void setCharacterVelocity(BodyState& body, Vec2 velocity);
void knockCharacter(BodyState& body, Vec2 impulse);

}  // namespace corsac::physics2d
