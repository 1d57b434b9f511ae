#pragma once

#include <corsac/physics3d/joint.hpp>
#include <corsac/physics3d/vehicle.hpp>

#include <span>

namespace corsac {
struct Instance;
namespace terrain {
class Terrain;
}
}  // namespace corsac

namespace corsac::physics3d {

using physics::Phase;

struct WorldState;

struct WorldOptions {
    Vec3 gravity = {0, -9.81, 0};
    double fixedStep = 1.0 / 60;
    int maxSteps = 120;   ///< that one call of `step` takes; the rest of a longer time is dropped
    int iterations = 10;  ///< of the solver; more make tall stacks and long chains stiffer
    bool sleep = true;
    std::vector<std::string> layers;  ///< if any are named, no other name is accepted
};

struct TerrainOptions {
    double friction = 0.5, bounce = 0;
    std::string layer = "default";
    std::vector<std::string> ignores;
    double waterDrag = 2;  ///< the damping of a body that is all under water
};

/// Two shapes have begun to touch, or have parted.
struct Contact {
    Phase phase = Phase::Begin;
    Body a, b;                   ///< a sensor or a character is `a`. Either may have been destroyed
    int shapeA = 1, shapeB = 1;  ///< counted from 1 in each body
    bool sensor = false;
    Vec3 point, normal;  ///< the normal leads from a to b
    double impulse = 0;
    double speed = 0;  ///< at which they were closing
};

/// Chooses the shapes that a query sees.
struct Filter {
    std::vector<std::string> layers;   ///< only these, if any are named
    std::vector<std::string> ignores;  ///< not these layers
    std::vector<Body> except;
    std::optional<BodyType> type;
    bool sensors = false;  ///< sensors too
};

struct Hit {
    Body body;
    Vec3 point, normal;
    double fraction = 0;  ///< of the way
    double distance = 0;
    int shape = 1;  ///< counted from 1 in the body
};

/// What Draw::instances takes. It is valid until the world's next call of `instances`.
struct Placements {
    std::span<const Instance> instances;
    Vec3 origin;
};

/// Copies refer to the same world, whose bodies last as long as it does. Use it from one thread.
class World {
public:
    explicit World(const WorldOptions& options = {});
    friend bool operator==(const World&, const World&) = default;

    /// Takes as many fixed steps as are due after `dt` more seconds, and gives their number.
    int step(double dt);
    /// The share of the way between the last two steps at which bodies are drawn.
    double interpolation() const;
    double time() const;
    Vec3 gravity() const;
    void setGravity(Vec3 gravity);
    void setSleep(bool sleep);
    void setCollides(std::string_view layerA, std::string_view layerB, bool collides);
    bool collides(std::string_view layerA, std::string_view layerB) const;

    Body body(const BodyOptions& options = {});
    Character character(const CharacterOptions& options = {});
    Joint joint(const JointOptions& options);
    Vehicle vehicle(const VehicleOptions& options);
    /// A static body that is the whole terrain, with its solid objects and its water. It follows the terrain's edits.
    Body terrain(const terrain::Terrain& terrain, const TerrainOptions& options = {});

    /// In order of creation. Sensors are among them, whatever the filter says.
    std::vector<Body> bodies(const Filter& filter = {}) const;
    int bodyCount() const;
    std::vector<Joint> joints() const;
    /// Of the last call of `step`, and valid until the next.
    std::span<const Contact> contacts() const;
    std::span<const Joint> brokenJoints() const;

    /// The nearest hit. A ray that starts inside a convex shape does not hit that one.
    std::optional<Hit> raycast(Vec3 from, Vec3 to, const Filter& filter = {}) const;
    /// The first hit on each shape, nearest first.
    std::vector<Hit> raycastAll(Vec3 from, Vec3 to, const Filter& filter = {}) const;
    /// Where a moving shape first touches something. What it overlaps at the start stops it, unless it is moving out.
    std::optional<Hit> shapecast(const ShapeOptions& shape, Vec3 from, Vec3 to, const Filter& filter = {}) const;
    /// These two give bodies in order of creation.
    std::vector<Body> overlap(const ShapeOptions& shape, Vec3 position, const Filter& filter = {}) const;
    std::vector<Body> overlapPoint(Vec3 point, const Filter& filter = {}) const;
    /// The nearest point of any shape, which is the point itself inside one.
    std::optional<Hit> nearest(Vec3 point, double maxDistance, const Filter& filter = {}) const;

    /// Outlines every shape, joint, wheel and contact, for debugging.
    void draw(Draw& draw) const;
    /// Draws something at each body that is not static, or at each of the filter's type.
    void drawBodies(Draw& draw, const Mesh& mesh, const Filter& filter = {}) const;
    void drawBodies(Draw& draw, const Model& model, const Filter& filter = {}) const;
    /// The placements of those bodies.
    Placements instances(const Filter& filter = {}) const;

    /// Destroys everything in it now. Any later use, through any copy, is an error.
    void release();

    /// For the engine's own use: see physics/ids.hpp.
    void beginTracking();
    std::int64_t takeForgotten();

private:
    WorldState& live(const char* call) const;

    std::shared_ptr<std::unique_ptr<WorldState>> state_;
};

}  // namespace corsac::physics3d
