#pragma once

#include "physics3d/state.hpp"

namespace corsac::physics3d {

struct JointState : std::enable_shared_from_this<JointState> {
    WorldState* world = nullptr;  // null once it is destroyed
    std::int64_t id = 0;
    std::size_t index = 0;
    std::any data;

    JointType type = JointType::Hinge;
    Link link;
    // Its ends, in each body's coordinates. X is its axis.
    Transform frameA, frameB;
    std::optional<Limits> limits;
    std::optional<double> swing;
    std::optional<Motor> motor;
    double frequency = 0, damping = 0, length = 0;
    bool collide = false;
    double breakForce = INFINITY, breakTorque = INFINITY;
    double angle = 0;  // after the last step, with its whole turns
    double force = 0, torque = 0;

    Transform endA() const { return link.a->place * frameA; }
    Transform endB() const { return link.b ? link.b->place * frameB : frameB; }
    bool hasLength() const { return type >= JointType::Spring; }
    // Its angle, travel or length, and the row that changes that.
    double position() const;
    Row freeRow() const;

    void setRows(double dt);
    // Notes what it took to hold, and breaks if that was too much.
    void finishStep(double dt);
    void wake() const;
    void destroy();
};

Joint makeJoint(WorldState& world, const JointOptions& options);

}  // namespace corsac::physics3d
