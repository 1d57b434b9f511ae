#pragma once

#include <corsac/physics3d/body.hpp>

namespace corsac::physics3d {

struct VehicleState;

struct Wheel {
    Vec3 position;  ///< of its hub on the body, when the vehicle stands on level ground
    double radius = 0.35;
    std::optional<bool> steers;  ///< unless given, those in the front half do
    bool drives = true;
};

/// The body's front faces -Z, and its top +Y.
struct VehicleOptions {
    Body body;  ///< a dynamic one
    std::vector<Wheel> wheels;
    double travel = 0.2;      ///< how far a wheel can rise
    double frequency = 1.5;   ///< of the suspension, in hertz
    double damping = 0.5;     ///< at 1 the suspension does not overshoot
    double grip = 1.2;        ///< the tyres' friction on ground with the default friction
    double acceleration = 6;  ///< at full throttle
    double braking = 12;      ///< at full brake
    double topSpeed = 30;
    double maxSteer = 0.6;  ///< in radians
};

struct WheelState {
    Vec3 position;  ///< of its hub in the world, as it is drawn
    bool grounded = false;
    double compression = 0;  ///< how far it has risen
    double slip = 0;         ///< the speed at which its tyre skids
};

/// Wheels with springs and tyres under a body. Copies refer to the same vehicle.
class Vehicle {
public:
    Vehicle() = default;
    explicit Vehicle(std::shared_ptr<VehicleState> state) : state_(std::move(state)) {}
    friend bool operator==(const Vehicle&, const Vehicle&) = default;

    std::int64_t id() const;
    Body body() const;
    /// Throttle runs from -1 in reverse to 1, steer from -1 on the left to 1, and brake from 0 to 1. They last until
    /// they are changed.
    void drive(double throttle, double steer = 0, double brake = 0);
    /// Forwards, or negative in reverse.
    double speed() const;
    int wheelCount() const;
    /// Counted from 1.
    WheelState wheel(int index) const;

    /// Moves and turns the model matrix to a wheel, whose axle is X.
    void placeWheel(Draw& draw, int index) const;
    /// Draws something at each wheel. On the left it is turned round, so that its +X side faces outwards.
    void drawWheels(Draw& draw, const Mesh& mesh, Vec3 scale = {1, 1, 1}) const;
    void drawWheels(Draw& draw, const Model& model, Vec3 scale = {1, 1, 1}) const;
    /// Draws plain cylinders.
    void drawWheels(Draw& draw) const;

    /// Takes the wheels off, and leaves the body.
    void destroy();
    bool isDestroyed() const;

private:
    VehicleState& live(const char* call) const;

    std::shared_ptr<VehicleState> state_;
};

}  // namespace corsac::physics3d
