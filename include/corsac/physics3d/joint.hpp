#pragma once

#include <corsac/physics3d/body.hpp>

namespace corsac::physics3d {

using physics::Limits;
using physics::Motor;

struct JointState;

enum class JointType : std::uint8_t {
    Hinge,     ///< turns about the axis
    Slider,    ///< moves along the axis
    Ball,      ///< turns freely about the anchor
    Fixed,     ///< neither moves nor turns
    Spring,    ///< pulls two anchors towards a length
    Distance,  ///< holds them at that length
    Rope,      ///< holds them within it
};

/// Angles, travel and speeds are those of `a` relative to `b`, and are 0 where the bodies are when it is made.
struct JointOptions {
    JointType type = JointType::Hinge;
    Body a;
    std::optional<Body> b;       ///< the world unless given
    std::optional<Vec3> anchor;  ///< a point of the world; a's position unless given
    std::optional<Vec3>
        anchorB;  ///< b's end; for a spring, distance or rope b's position unless given, or else `anchor`
    Vec3 axis = {0, 1, 0};
    std::optional<Limits> limits;  ///< of the angle, the travel or the length. A ball's are of its twist about the axis
    std::optional<double> swing;   ///< how far a ball's axis may lean
    std::optional<Motor> motor;
    std::optional<double> frequency;  ///< in hertz, of a spring that pulls it back; 2 for a spring unless given
    double damping = 0.5;             ///< of that spring: at 1 it does not overshoot
    std::optional<double> length;     ///< the distance between the anchors unless given
    bool collide = false;             ///< the two bodies collide with each other
    std::optional<double> breakForce, breakTorque;
};

struct JointBodies {
    Body a;
    std::optional<Body> b;
};

struct Anchors {
    Vec3 a, b;
};

/// Copies refer to the same joint. Once it is destroyed or broken, only `id`, `data`, `type`, `destroy` and
/// `isDestroyed` may be used.
class Joint {
public:
    Joint() = default;
    explicit Joint(std::shared_ptr<JointState> state) : state_(std::move(state)) {}
    friend bool operator==(const Joint&, const Joint&) = default;

    std::int64_t id() const;
    std::any& data() const;
    JointType type() const;
    JointBodies bodies() const;
    Anchors anchors() const;
    /// Its angle, travel or length, and how fast that changes.
    double position() const;
    double speed() const;
    /// What it held the bodies with in the last step.
    double force() const;
    double torque() const;

    void setMotor(double speed, std::optional<double> force = {});
    void clearMotor();
    void setLimits(double low, double high);
    void clearLimits();
    /// A frequency of 0 takes the spring away.
    void setSpring(double frequency, std::optional<double> damping = {});
    void setLength(double length);
    /// Moves b's end to a point of the world, as for dragging a body on a spring.
    void setTarget(Vec3 point);
    void setBreak(std::optional<double> force = {}, std::optional<double> torque = {});

    void destroy();
    bool isDestroyed() const;

private:
    JointState& live(const char* call) const;

    std::shared_ptr<JointState> state_;
};

}  // namespace corsac::physics3d
