#pragma once

// What a world is made of. Every list is in an order that follows from the game's calls alone, so that a run does not
// depend on addresses or on the workers.

#include "physics/checks.hpp"
#include "physics/clock.hpp"
#include "physics/ids.hpp"
#include "physics/layers.hpp"
#include "physics3d/geometry.hpp"
#include "physics3d/tree.hpp"

#include <corsac/physics3d.hpp>

#include <BulletCollision/NarrowPhaseCollision/btManifoldPoint.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <unordered_map>

namespace corsac::physics3d {

// Shapes this close get contact points, which let them close the gap and no more.
inline constexpr double contactMargin = 0.02;
inline constexpr double maxSpeed = 1e5, maxSpin = 1e3;

class Land;
struct Pair;
struct Scratch;
struct Drawings;

// One shape of a body.
struct Part {
    BodyState* body = nullptr;
    int number = 1;
    std::shared_ptr<const Geometry> geometry;  // null for a terrain
    const Pieces* pieces = nullptr;            // the geometry, its solid form, or the terrain
    // Under --watch, for one that was made from a model: gives its geometry as that is now, or null if it is released.
    std::function<std::shared_ptr<const Geometry>()> remake;
    Transform offset = Transform::getIdentity(), place = offset;
    double extent = 0;  // the furthest that it reaches from its own origin

    double density = 1, friction = 0.5, bounce = 0;
    int layer = 0;
    physics::LayerSet ignores = 0;
    bool sensor = false, oneWay = false;

    Box box;  // in the tree, with room to move
    btDbvtNode* leaf = nullptr;
    bool seeksPairs = false;
    std::int64_t collidedIn = -1;
    std::vector<Pair*> pairs;

    Box bounds() const { return pieces->bounds.placed(place); }
    Vector up() const { return place.getBasis().getColumn(1); }
    // These two visit pieces in the world's axes, but measured from `origin`, which keeps them exact far out.
    void within(const Vector& origin, const Box& region, PieceVisitor visit) const;
    void along(const Vector& origin, const Box& region, const Vector& motion, const double& most,
               PieceVisitor visit) const;
};

// Two parts whose boxes meet. `a` is a sensor if either is, or else the one that moves more freely.
struct Pair {
    static constexpr std::size_t maxPatches = 12;

    Part *a, *b;
    std::size_t inA, inB;  // its places in their lists
    std::vector<btManifoldPoint> points;
    std::array<std::uint8_t, maxPatches> patchSizes{};  // of the runs of them that share a normal
    std::size_t patchCount = 0;
    Transform placeA, placeB;  // at which the points were found
    bool isFresh = false;      // those are known
    bool isClose = false, isTouching = false;
    bool isPassing = false;  // through a one-way part
    Vector point = zero, normal = upwards;
    double depth = 0, speed = 0, impulse = 0;
    std::int64_t collidedIn = -1, solvedIn = -1;

    Part& other(const Part& one) const { return &one == a ? *b : *a; }
    // A character gives way to what hits it from the side, and not to what lands on it.
    bool isSideways() const { return std::abs(normal.y()) < 0.7; }
};

// One thing that a joint or a wheel asks of two bodies' velocities.
struct Row {
    // Its speed is linear . (vA - vB) + angularA . wA + angularB . wB
    Vector linear = zero, angularA = zero, angularB = zero;
    double target = 0;
    double low = -INFINITY, high = INFINITY;  // of the impulse
    // A spring has a frequency, and pulls `stretch` towards 0. It is tuned to `mass`, or else to the mass that it
    // moves.
    double frequency = 0, damping = 0, stretch = 0, mass = 0;
    bool isUsed = false;
    double total = 0;    // its impulse in the last step
    double impulse = 0;  // what that would have been at the rate at which it ended, from which the next step starts

    bool isRigid() const { return frequency == 0 && low == -INFINITY && high == INFINITY; }
};

// The rows of a joint or a wheel. Each keeps its place from step to step, and rigid ones come first.
struct Link {
    static constexpr int maxRows = 11;

    BodyState *a = nullptr, *b = nullptr;  // b is null for the world
    JointState* joint = nullptr;
    std::array<Row, maxRows> rows;
    std::int64_t solvedIn = -1;

    void attach(BodyState& first, BodyState* second);
    void detach();
    void clear();
    void set(int slot, const Row& row);
    // A row along a direction at a point of each body, and one about an axis.
    Row along(const Vector& direction, const Vector& onA, const Vector& onB) const;
    static Row about(const Vector& axis) { return {.angularA = axis, .angularB = -axis}; }
    double speedOf(const Row& row) const;
};

// What makes a body a character.
struct Walker {
    double radius, height, minGroundY, stepHeight, snap, pushForce;
    Vector velocity = zero;  // its own
    Vector carried = zero;   // from impulses, and from a platform that it has left
    Vector riding = zero;    // of the platform under it
    Vector moved = zero;     // the velocity that it really had
    bool isGrounded = false, isOnWall = false, isOnCeiling = false, isOnOneWay = false;
    std::shared_ptr<BodyState> ground;
    Vector groundNormal = upwards, groundPoint = zero;
    Vector anchor = zero;  // that point in the ground's coordinates
    int groundJumps = 0;
    double airTime = 0, dropTime = 0;
    std::int64_t dropsThrough = 0;  // the id of a body

    // It keeps the velocity of what it stood on.
    void leaveGround();
    void shove(const Vector& change);
};

struct BodyState : std::enable_shared_from_this<BodyState> {
    BodyState();
    ~BodyState();

    WorldState* world = nullptr;  // null once it is destroyed
    BodyType type = BodyType::Dynamic;
    bool isEnabled = true;
    bool isActive = false;  // a dynamic body is awake; any other is moving, or has just been changed
    bool isListed = false;  // among the world's active bodies
    bool stirs = false;     // it is not dynamic, and has moved, so it wakes what it touches
    bool fixedRotation = false, continuous = false, maySleep = true, isForced = false, isSeeker = false;
    std::int64_t solvedIn = -1;
    std::vector<Part> parts;
    std::vector<Link*> links;

    Transform place = Transform::getIdentity(), previous = place;
    Transform began = place;  // where it was before it moved in the step `beganIn`; kept only in a world with sensors
    std::int64_t beganIn = -1;
    Transform massFrame = place;  // its centre of mass and principal axes, in its own coordinates
    btRigidBody rigid;
    Vector inertia = zero;  // about those axes
    double mass = 0, extent = 0, thinnest = 0;
    double sunk = 0;  // how far its overlaps may move it in this step, beyond what its velocity does
    std::optional<double> givenMass;
    double damping = 0, angularDamping = 0, gravityScale = 1, buoyancy = 2, restTime = 0;
    Vector force = zero, torque = zero, meanForce = zero, meanTorque = zero;
    std::optional<Vector> destination;
    std::optional<btQuaternion> facing;
    int jumps = 0;  // how often it has been put somewhere

    std::unique_ptr<Walker> walker;
    std::unique_ptr<Land> land;
    std::shared_ptr<VehicleState> vehicle;
    std::int64_t id = 0;
    std::size_t index = 0;
    std::any data;

    bool isDynamic() const { return type == BodyType::Dynamic; }
    const Vector& center() const { return rigid.getCenterOfMassPosition(); }
    Vector velocityAt(const Vector& point) const {
        return walker ? walker->moved : rigid.getVelocityInLocalPoint(point - center());
    }
    Transform drawn() const;
    Body handle() { return Body(shared_from_this()); }

    void wake();
    void wakeNeighbours();
    // Works out its mass, after a change of its type or of what that depends on.
    void weigh();
    // Puts it there. `follow` is the half that workers may do, and `refit` tells the trees.
    void put(const Transform& to);
    void follow();
    void refit();
    // Adds its parts to the trees, or takes them out with their pairs.
    void enter();
    void leave();
    // Looks at its pairs again, after a change of what it collides with.
    void refilter();
    void destroy();
};

// Shared objects in order of creation, from which any can be taken at once.
template <class T>
class Roster {
public:
    void add(std::shared_ptr<T> item) {
        if (holes_ > items_.size() / 2) {
            std::erase(items_, nullptr);
            for (std::size_t i = 0; i < items_.size(); ++i) items_[i]->index = i;
            holes_ = 0;
        }
        item->index = items_.size();
        items_.push_back(std::move(item));
    }
    void remove(const T& item) { items_[item.index].reset(), ++holes_; }
    std::size_t size() const { return items_.size() - holes_; }
    // `visit` may remove items.
    void each(const auto& visit) const {
        for (const std::shared_ptr<T>& item : items_)
            if (item) visit(*item);
    }

private:
    std::vector<std::shared_ptr<T>> items_;
    std::size_t holes_ = 0;
};

struct WorldState {
    explicit WorldState(const WorldOptions& options);
    ~WorldState();

    physics::Clock clock;
    physics::Layers layers;
    physics::Ids ids;
    Vector gravity;
    int iterations;
    bool maySleep;
    bool hasSensors = false;  // or has had any
    std::int64_t stepNumber = 0;

    Roster<BodyState> bodies;
    Roster<JointState> joints;
    Tree still, moving;
    std::vector<Part*> lands;  // terrains, which are in neither tree
    // These three may still hold bodies that have been destroyed.
    std::vector<std::shared_ptr<BodyState>> active, seekers, forced;

    std::vector<Contact> contacts, nextContacts;
    std::vector<Joint> brokenJoints;
    std::unordered_map<std::uint64_t, std::weak_ptr<const Geometry>> geometries;  // by a hash of their source
    std::size_t geometriesKept = 0;
    std::shared_ptr<Scratch> scratch;
    std::shared_ptr<Drawings> drawings;
    std::shared_ptr<WorldState*> follower;  // while it lives, the world hears of reloads

    std::shared_ptr<BodyState> adopt(std::shared_ptr<BodyState> body);
    void partsWithin(const Box& box, Visitor<Part&> visit) const;
    void partsAlong(const Box& box, const Vector& motion, const double& most, Visitor<Part&> visit) const;
};

// pairs.cpp

// By their layers and joints. It says nothing of their types, or of sensors.
bool mayCollide(const Part& a, const Part& b);
void findPairs(WorldState& world);
// It is made if they have none.
Pair& pairOf(Part& one, Part& other);
// Adds its end to the list if it was touching.
void removePair(Pair& pair, std::vector<Contact>& contacts);
void report(Pair& pair, Phase phase, std::vector<Contact>& contacts);

// shapes.cpp

btQuaternion checkedRotation(double angle, Vec3 axis, Quaternion rotation, const char* call);
std::vector<Part> partsOf(WorldState& world, const BodyOptions& options, const char* call);
// The convex pieces of a query's shape, and where they lie.
Part partOf(WorldState& world, const ShapeOptions& shape, const char* call);
double checkedFriction(double friction, const char* call);

// body.cpp and character.cpp

Body makeBody(WorldState& world, const BodyOptions& options);
Character makeCharacter(WorldState& world, const CharacterOptions& options);
// Throws unless the body is alive and in that world.
BodyState& memberOf(const WorldState& world, const Body& body, const char* call, const char* name);
// In order of creation, and each once.
std::vector<Body> inOrder(std::vector<BodyState*> bodies);

// queries.cpp

// What a filter lets through.
class Sieve {
public:
    Sieve(const WorldState& world, const Filter& filter, const char* call);
    bool passes(const Part& part) const;
    // Whether any of its shapes is on a layer that passes, be it a sensor or not.
    bool passes(const BodyState& body) const;

private:
    bool admits(const BodyState& body) const;

    const Filter& filter_;
    physics::LayerSet layers_;
};

}  // namespace corsac::physics3d
