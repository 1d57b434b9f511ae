#pragma once

// What each type of joint is called, and which options and calls it has.

#include "physics2d/state.hpp"

namespace corsac::physics2d {

enum JointPart : std::uint16_t {
    hasBodies = 1 << 0,
    hasAnchor = 1 << 1,
    hasAnchorB = 1 << 2,
    hasAxis = 1 << 3,
    hasAngle = 1 << 4,
    hasLimits = 1 << 5,
    hasMotor = 1 << 6,
    hasSpring = 1 << 7,
    hasLength = 1 << 8,
    hasRatio = 1 << 9,
    hasPulleys = 1 << 10,
    hasJoints = 1 << 11,
    hasMaxForce = 1 << 12,
    hasMaxTorque = 1 << 13,
    hasTarget = 1 << 14,
    hasCorrection = 1 << 15,
    isPinned = hasBodies | hasAnchor | hasAnchorB,
};

struct JointKind {
    const char* name;
    int parts;
    double frequency = 0, damping = 0.7;  // by default
};

// In the order of JointType.
inline constexpr std::array<JointKind, 12> jointKinds{{
    {"hinge", isPinned | hasAngle | hasLimits | hasMotor},
    {"slider", isPinned | hasAxis | hasAngle | hasLimits | hasMotor},
    {"fixed", isPinned | hasAngle | hasSpring},
    {"spring", isPinned | hasLength | hasLimits | hasSpring, 2, 0.3},
    {"distance", isPinned | hasLength | hasLimits | hasSpring},
    {"rope", isPinned | hasLength},
    {"wheel", isPinned | hasAxis | hasLimits | hasMotor | hasSpring, 5},
    {"pulley", isPinned | hasRatio | hasPulleys},
    {"gear", hasRatio | hasJoints},
    {"mouse", hasBodies | hasAnchor | hasSpring | hasMaxForce | hasTarget, 5},
    {"motor", hasBodies | hasAngle | hasMaxForce | hasMaxTorque | hasTarget | hasCorrection},
    {"friction", isPinned | hasMaxForce | hasMaxTorque},
}};

inline const JointKind& kindOf(JointType type) { return jointKinds.at(static_cast<std::size_t>(type)); }

// Throws unless the type has that part. `what` names it, as in "motor".
void requirePart(JointType type, JointPart part, const char* call, const char* what);

// A force that suits the masses of the joint's bodies, for when the game gives none: that which gives them
// `acceleration`. As a torque it acts at a metre.
double forceFor(b2Joint& joint, double acceleration);

// These check their arguments, which are in the world's units, and then change the joint. Each names `call` in errors.
void setJointMotor(JointState& joint, const Motor& motor, const char* call);
void setJointLimits(JointState& joint, std::optional<Limits> limits, const char* call);
void setJointSpring(JointState& joint, double frequency, double damping, const char* call);
void setJointLength(JointState& joint, double length, const char* call);
void setJointMaxForce(JointState& joint, std::optional<double> force, std::optional<double> torque, const char* call);
void setJointBreak(JointState& joint, std::optional<double> force, std::optional<double> torque, const char* call);
double checkedRatio(JointType type, double ratio, const char* call);
// What turns a gear's ratio in the world's units into the solver's.
double gearScale(const JointState& first, const JointState& second);

}  // namespace corsac::physics2d
