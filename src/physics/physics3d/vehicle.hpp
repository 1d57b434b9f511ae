#pragma once

#include "physics3d/state.hpp"

namespace corsac::physics3d {

// Each wheel is a ball that is swept down from the body. Its spring and its tyre are rows for the solver, so a braked
// vehicle stays put on a slope, and it presses on a bridge with its weight.
struct VehicleState {
    struct Hub {
        Vector rest;
        double radius;
        bool steers, drives;
        Link link;
        double compression = 0, spin = 0, spinRate = 0, slip = 0;
    };

    BodyState* body = nullptr;  // null once it is destroyed
    std::int64_t id = 0;
    VehicleOptions options;  // without its body and wheels
    std::vector<Hub> hubs;
    double throttle = 0, steer = 0, brake = 0, steerAngle = 0;

    // Of a wheel, in the body's coordinates.
    Transform drawnHub(const Hub& hub) const;
    void setRows(double dt);
    void turnWheels(double dt);
    void destroy();
};

Vehicle makeVehicle(WorldState& world, const VehicleOptions& options);

}  // namespace corsac::physics3d
