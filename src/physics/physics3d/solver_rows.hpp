#pragma once

#include "physics3d/space.hpp"

#include <corsac/vector.hpp>

#include <BulletDynamics/ConstraintSolver/btSolverBody.h>

namespace corsac::physics3d {

// What each pass needs of one of Bullet's rows. A large island is as fast as its rows can be read from memory.
struct SolverRow {
    Vec3 linear, angularA, angularB;
    Vec3 turnA, turnB;  // the changes of spin for an impulse of 1
    double mass = 0;    // the impulse that changes its speed by 1
    double goal = 0;    // the impulse that it needs if nothing else changes the velocities
    double impulse = 0;
};

// The changes of two bodies' velocities, kept at hand while their rows are solved.
class Velocities {
public:
    using Member = Vector btSolverBody::*;

    Velocities(btSolverBody& a, btSolverBody& b, Member linear = &btSolverBody::m_deltaLinearVelocity,
               Member angular = &btSolverBody::m_deltaAngularVelocity)
        : a_(a), b_(b), linear_(linear), angular_(angular) {}
    Velocities(const Velocities&) = delete;
    Velocities& operator=(const Velocities&) = delete;
    [[gnu::always_inline]] ~Velocities() {
        if (inverseA_ > 0) a_.*linear_ = in(linearA_), a_.*angular_ = in(angularA_);
        if (inverseB_ > 0) b_.*linear_ = in(linearB_), b_.*angular_ = in(angularB_);
    }

    [[gnu::always_inline]] void apply(const SolverRow& row, double impulse) {
        linearA_ += row.linear * (impulse * inverseA_), angularA_ += row.turnA * impulse;
        linearB_ -= row.linear * (impulse * inverseB_), angularB_ += row.turnB * impulse;
    }

    // The impulse that would undo what the changes so far have done to the row's speed.
    [[gnu::always_inline]] double undoing(const SolverRow& row) const {
        return -row.mass * (math::dot(row.linear, linearA_ - linearB_) + math::dot(row.angularA, angularA_) +
                            math::dot(row.angularB, angularB_));
    }

    [[gnu::always_inline]] double wanted(const SolverRow& row) const { return row.impulse + row.goal + undoing(row); }

    [[gnu::always_inline]] void settle(SolverRow& row, double impulse) {
        apply(row, impulse - std::exchange(row.impulse, impulse));
    }

private:
    btSolverBody &a_, &b_;
    const Member linear_, angular_;
    const double inverseA_ = a_.m_invMass.x(), inverseB_ = b_.m_invMass.x();
    Vec3 linearA_ = out(a_.*linear_), angularA_ = out(a_.*angular_);
    Vec3 linearB_ = out(b_.*linear_), angularB_ = out(b_.*angular_);
};

}  // namespace corsac::physics3d
