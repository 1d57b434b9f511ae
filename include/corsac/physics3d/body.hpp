#pragma once

#include <corsac/model.hpp>
#include <corsac/physics3d/shape.hpp>

#include <any>
#include <memory>
#include <string_view>

namespace corsac::physics3d {

struct BodyState;

struct BodyOptions {
    BodyType type = BodyType::Dynamic;
    Vec3 position;
    double angle = 0;  ///< about `axis`, before `quaternion`
    Vec3 axis = {0, 1, 0};
    Quaternion quaternion;
    Vec3 velocity, angularVelocity;

    // At most one of these six, as in a ShapeOptions. Any others are listed in `shapes`.
    std::optional<Vec3> box;
    std::optional<double> sphere;
    std::optional<Capsule> capsule;
    std::optional<Cylinder> cylinder;
    std::optional<Points> hull;
    std::optional<Surface> mesh;
    Vec3 scale = {1, 1, 1};
    Vec3 offset;
    std::vector<ShapeOptions> shapes;

    double density = 1;
    double friction = 0.5;  ///< two shapes use the square root of the product of theirs
    double bounce = 0;      ///< 0 to 1; two shapes use the larger
    bool sensor = false;    ///< it reports what overlaps it, and stops nothing
    std::string layer = "default";
    std::vector<std::string> ignores;  ///< the layers that it passes through
    bool oneWay = false;               ///< it is solid only from above

    std::optional<double> mass;              ///< in place of the one that the density gives
    double damping = 0, angularDamping = 0;  ///< speed shrinks by a factor of e in 1 / damping seconds
    double gravityScale = 1;
    double buoyancy = 2;  ///< the lift of a terrain's water on the whole of it, in multiples of its weight
    bool fixedRotation = false;
    bool continuous = false;  ///< it cannot pass through other dynamic bodies, as no body can through the rest
    bool sleep = true;        ///< it may sleep once it is at rest
    bool awake = true;
    bool enabled = true;
};

/// Copies refer to the same body. Once it is destroyed, or its world is gone, only `id`, `data`, `destroy` and
/// `isDestroyed` may be used.
class Body {
public:
    Body() = default;
    explicit Body(std::shared_ptr<BodyState> state) : state_(std::move(state)) {}
    friend bool operator==(const Body&, const Body&) = default;

    /// Counted from 1 in its world, and never used again.
    std::int64_t id() const;
    /// For the game's own use.
    std::any& data() const;

    Vec3 position() const;
    Quaternion quaternion() const;
    /// These three put it there at once, without pushing anything aside.
    void setPosition(Vec3 position);
    void setQuaternion(Quaternion quaternion);
    void setAngle(double angle, Vec3 axis = {0, 1, 0});
    /// Where to draw it, between the last two steps.
    Vec3 drawPosition() const;
    Quaternion drawQuaternion() const;
    /// A kinematic body gets there during the next World::step, and pushes and carries what is in its way.
    void moveTo(Vec3 position);
    void turnTo(double angle, Vec3 axis = {0, 1, 0});

    /// Of its centre of mass.
    Vec3 velocity() const;
    void setVelocity(Vec3 velocity);
    /// Along the axis that it turns about, in radians a second.
    Vec3 angularVelocity() const;
    void setAngularVelocity(Vec3 velocity);
    Vec3 velocityAt(Vec3 point) const;

    /// These three last for the next World::step. Points and directions are the world's.
    void applyForce(Vec3 force);
    void applyForceAt(Vec3 force, Vec3 point);
    void applyTorque(Vec3 torque);
    void applyImpulse(Vec3 impulse);
    void applyImpulseAt(Vec3 impulse, Vec3 point);
    void applyAngularImpulse(Vec3 impulse);

    /// 0 unless it is dynamic or a character.
    double mass() const;
    void setMass(double mass);
    Vec3 centerOfMass() const;
    BodyType type() const;
    void setType(BodyType type);
    /// Of its first shape. The setters change all of its shapes.
    std::string layer() const;
    void setLayer(std::string_view layer);
    void setFriction(double friction);
    void setBounce(double bounce);
    double damping() const;
    double angularDamping() const;
    void setDamping(double linear, std::optional<double> angular = {});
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
    /// A body that is not enabled stays where it is, and nothing collides with it or finds it.
    bool isEnabled() const;
    void setEnabled(bool enabled);
    /// The share of it that is under a terrain's water, from 0 to 1.
    double submerged() const;

    Vec3 toWorld(Vec3 point) const;
    Vec3 toLocal(Vec3 point) const;
    Bounds bounds() const;
    /// What it touched in the last step, or for a sensor what was inside, in order of creation.
    std::vector<Body> touching() const;

    /// Draws something where the body is.
    void draw(Draw& draw, const Mesh& mesh, Vec3 scale = {1, 1, 1}) const;
    void draw(Draw& draw, const Model& model, Vec3 scale = {1, 1, 1}) const;
    void draw(Draw& draw, const Pose& pose, Vec3 scale = {1, 1, 1}) const;
    void draw(Draw& draw, const voxel::Model& model, Vec3 scale = {1, 1, 1}) const;
    /// Draws its own shapes as solids, in the current colour.
    void draw(Draw& draw) const;
    /// Moves and turns the model matrix to where the body is drawn.
    void place(Draw& draw) const;

    /// Its joints and its vehicle go too. It is harmless to do this twice.
    void destroy();
    bool isDestroyed() const;

    /// For the engine's own use.
    const std::shared_ptr<BodyState>& state() const { return state_; }
    BodyState& live(const char* call) const;

private:
    std::shared_ptr<BodyState> state_;
};

struct CharacterOptions {
    Vec3 position;  ///< of its centre
    double radius = 0.3, height = 1.8;
    double maxSlope = 50 * pi / 180;  ///< the steepest ground that it stands on
    double stepHeight = 0.3;          ///< the highest ledge that it walks up
    double snap = 0.3;                ///< the furthest that it drops to keep to the ground
    double pushForce = 500;           ///< the most that it pushes dynamic bodies with
    double mass = 70;
    double gravityScale = 1;
    double buoyancy = 1.3;
    std::string layer = "default";
    std::vector<std::string> ignores;
};

struct Ground {
    Body body;
    Vec3 normal;
};

/// An upright capsule that walks, under the world's gravity, as the world steps.
class Character : public Body {
public:
    using Body::Body;

    /// Its velocity along the ground, which lasts until it is changed.
    void walk(double x, double z);
    /// Leaves the ground at that upward speed. It works in the air too.
    void jump(double speed);
    /// Falls through the one-way platform that it stands on. It is false if it stands on none.
    bool drop();
    /// Slides by that much at once, and gives how far it went. This is for worlds that are never stepped.
    Vec3 move(Vec3 motion);

    bool isGrounded() const;
    std::optional<Ground> ground() const;
    /// The seconds since it last stood on something.
    double airTime() const;
    /// Whether its last move was stopped by a wall, or by a ceiling.
    bool isOnWall() const;
    bool isOnCeiling() const;
};

}  // namespace corsac::physics3d
