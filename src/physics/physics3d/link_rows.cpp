#include "physics3d/link_rows.hpp"

namespace corsac::physics3d {

namespace {

// The share of the last step's impulses that a step starts from. All of them would let a taut chain ring.
constexpr double linkWarmth = 0.95;

Vec3 turnOf(const btSolverBody& body, const Vector& torque) {
    return body.m_originalBody ? out(body.m_originalBody->getInvInertiaTensorWorld() * torque) : Vec3{};
}

}  // namespace

LinkRows::LinkRows(Link& link, btSolverBody& a, btSolverBody& b, double dt, int substeps) {
    const auto converted = [&](const Row& row) {
        return SolverRow{out(row.linear), out(row.angularA), out(row.angularB), turnOf(a, row.angularA),
                         turnOf(b, row.angularB)};
    };
    const auto coupling = [&](const Row& row, const SolverRow& with) {
        return row.linear.dot(in(with.linear)) * (a.m_invMass.x() + b.m_invMass.x()) +
               row.angularA.dot(in(with.turnA)) + row.angularB.dot(in(with.turnB));
    };
    std::array<double, maxRigid> targets{};
    std::size_t rigid = 0;
    for (Row& source : link.rows) {
        if (!source.isUsed) continue;
        Row row = source;
        Mixed& made = rows_[count_] = {converted(row), &source, row.low / substeps, row.high / substeps};
        const double alone = coupling(row, made);
        for (std::size_t i = 0; i < rigid; ++i) {
            const double share = made.shares[i] = coupling(row, rows_[i]) * rows_[i].mass;
            row.linear -= in(rows_[i].linear) * share, row.target -= targets[i] * share;
            row.angularA -= in(rows_[i].angularA) * share, row.angularB -= in(rows_[i].angularB) * share;
        }
        static_cast<SolverRow&>(made) = converted(row);
        const double mobility = coupling(row, made);
        if (!(mobility > 1e-12 * alone)) {
            source.impulse = source.total = 0;
            continue;
        }
        double softness = 0;
        if (row.frequency > 0) {
            const double rate = 2 * pi * row.frequency, resistance = rate * (2 * row.damping + dt * rate);
            softness = substeps * (row.mass > 0 ? 1 / row.mass : mobility) / (dt * resistance);
            row.target -= row.stretch * rate * rate / resistance;
        }
        const double speed = row.linear.dot(a.m_linearVelocity + a.m_externalForceImpulse - b.m_linearVelocity -
                                            b.m_externalForceImpulse) +
                             row.angularA.dot(a.m_angularVelocity + a.m_externalTorqueImpulse) +
                             row.angularB.dot(b.m_angularVelocity + b.m_externalTorqueImpulse);
        made.mass = 1 / (mobility + softness);
        made.give = softness * made.mass;
        made.goal = (row.target - speed) * made.mass;
        made.impulse = row.impulse * linkWarmth / substeps;
        for (std::size_t i = 0; i < rigid; ++i) rows_[i].impulse += made.shares[i] * made.impulse;
        if (row.isRigid() && rigid == count_ && rigid < maxRigid) targets[rigid++] = row.target;
        ++count_;
    }
    Velocities velocities(a, b);
    for (const Mixed& row : std::span(rows_).first(count_)) velocities.apply(row, row.impulse);
}

void LinkRows::iterate(btSolverBody& a, btSolverBody& b, bool isBackwards) {
    Velocities velocities(a, b);
    for (std::size_t i = 0; i < count_; ++i) {
        Mixed& row = rows_[isBackwards ? count_ - 1 - i : i];
        velocities.settle(row, std::min(std::max(velocities.wanted(row) - row.give * row.impulse, row.low), row.high));
    }
}

void LinkRows::endSubstep() {
    for (Mixed& row : std::span(rows_).first(count_)) row.total += row.impulse;
}

void LinkRows::finish(int substeps) {
    for (std::size_t i = count_; i-- > 0;) {
        const Mixed& row = rows_[i];
        const bool isSound = std::isfinite(row.total);
        row.source->impulse = isSound ? row.impulse * substeps : 0, row.source->total = isSound ? row.total : 0;
        for (std::size_t earlier = 0; earlier < std::min(i, maxRigid); ++earlier) {
            rows_[earlier].impulse -= row.shares[earlier] * row.impulse;
            rows_[earlier].total -= row.shares[earlier] * row.total;
        }
    }
}

}  // namespace corsac::physics3d
