// Bullet's sequential impulse solver, taken through its stages one at a time. That lets friction and joints start from
// the last step's impulses, which Bullet does only for normals, and lets workers share a build that has no threads.

#include "physics3d/solver.hpp"

#include "base/parallel.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <bit>

namespace corsac::physics3d {

namespace {

constexpr std::size_t pairsWorthSharing = 1024, pairsForOneWorker = 64;
constexpr int colorCount = 24;
constexpr double slowestImpact = 0.5, jointWarmth = 0.95, slop = 3e-4;

// Each round is two passes. An island gets more than the game asked for if it is of a kind that needs them, and is
// small enough for that to cost little: a tall stack, a chain, or something heavy on something light.
int roundsFor(const Island& island, double dt, int iterations) {
    const int asked = (iterations + 1) / 2;
    const std::size_t holds = island.pairs.size() + island.links.size();
    if (holds == 0) return 1;
    const Vector& gravity = island.bodies[0]->world->gravity;
    double lowest = INFINITY, highest = -INFINITY, lightest = INFINITY, heaviest = 0, sizes = 0;
    for (const BodyState* body : island.bodies) {
        const double depth = body->center().dot(unit(gravity, zero));
        lowest = std::min(lowest, depth), highest = std::max(highest, depth);
        lightest = std::min(lightest, body->mass), heaviest = std::max(heaviest, body->mass);
        sizes += body->extent;
    }
    const double count = static_cast<double>(island.bodies.size()), size = sizes / count + 1e-9;
    const double storeys = std::min((highest - lowest) / size, count);
    const double forHeight = 0.9 * dt * std::sqrt(gravity.length() / size) * storeys * storeys;
    const double forMasses = std::sqrt(heaviest / lightest) / 2;
    const double forJoints = 1 + static_cast<double>(island.links.size()) / 8;
    const double wanted = std::max({forHeight / 4, forMasses * forJoints, forJoints, holds == 1 ? 1.6 : 1.0});
    return static_cast<int>(asked * std::clamp(std::min(wanted, 1000 / static_cast<double>(holds)), 1.0, 8.0));
}

bool isImpact(const Pair& pair, double dt) {
    return pair.speed > slowestImpact && std::ranges::any_of(pair.points, [&](const btManifoldPoint& point) {
               return point.m_distance1 < (pair.speed - slowestImpact) * dt;
           });
}

// The changes of two bodies' velocities, kept at hand while their rows are solved.
class Velocities {
public:
    Velocities(btSolverBody& a, btSolverBody& b) : a_(a), b_(b) {}
    Velocities(const Velocities&) = delete;
    Velocities& operator=(const Velocities&) = delete;
    ~Velocities() {
        if (inverseA_ > 0) a_.m_deltaLinearVelocity = linearA_, a_.m_deltaAngularVelocity = angularA_;
        if (inverseB_ > 0) b_.m_deltaLinearVelocity = linearB_, b_.m_deltaAngularVelocity = angularB_;
    }

    [[gnu::always_inline]] void apply(const btSolverConstraint& row, double impulse) {
        linearA_ += row.m_contactNormal1 * (impulse * inverseA_), angularA_ += row.m_angularComponentA * impulse;
        linearB_ -= row.m_contactNormal1 * (impulse * inverseB_), angularB_ += row.m_angularComponentB * impulse;
    }

    [[gnu::always_inline]] void solve(const btSolverConstraint& row, double low, double high) {
        settle(row, std::min(std::max(wanted(row), low), high));
    }

    // The two directions share one limit.
    [[gnu::always_inline]] void solveFriction(const btSolverConstraint& one, const btSolverConstraint& other,
                                              double most) {
        double first = wanted(one), second = wanted(other);
        if (const double squared = first * first + second * second; squared > most * most) {
            const double share = most / std::sqrt(squared);
            first *= share, second *= share;
        }
        settle(one, first), settle(other, second);
    }

private:
    [[gnu::always_inline]] double wanted(const btSolverConstraint& row) const {
        const double speed = row.m_contactNormal1.dot(linearA_ - linearB_) + row.m_relpos1CrossNormal.dot(angularA_) +
                             row.m_relpos2CrossNormal.dot(angularB_);
        return row.m_appliedImpulse * (1 - row.m_cfm) + row.m_rhs - speed * row.m_jacDiagABInv;
    }

    [[gnu::always_inline]] void settle(const btSolverConstraint& row, double impulse) {
        apply(row, impulse - std::exchange(row.m_appliedImpulse, impulse));
    }

    btSolverBody &a_, &b_;
    const double inverseA_ = a_.m_invMass.x(), inverseB_ = b_.m_invMass.x();
    Vector linearA_ = a_.m_deltaLinearVelocity, angularA_ = a_.m_deltaAngularVelocity;
    Vector linearB_ = b_.m_deltaLinearVelocity, angularB_ = b_.m_deltaAngularVelocity;
};

}  // namespace

class Solver::Impl : btSequentialImpulseConstraintSolver {
public:
    using btSequentialImpulseConstraintSolver::operator new, btSequentialImpulseConstraintSolver::operator delete;

    void solve(const Island& island, double dt, int iterations) {
        info_.m_timeStep = dt;
        info_.m_solverMode = SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS;
        const int rounds = roundsFor(island, dt, iterations);
        isStruck_ = std::ranges::any_of(island.pairs, [&](const Pair* pair) { return isImpact(*pair, dt); });
        substeps_ = isStruck_ || island.pairs.size() + island.links.size() == 0 ? 1 : rounds;
        info_.m_warmstartingFactor = 1.0 / substeps_;
        info_.m_splitImpulsePenetrationThreshold = 0;
        info_.m_splitImpulseTurnErp = 1;
        info_.m_restitutionVelocityThreshold = 0;
        addBodies(island);
        jointRows_.clear(), joints_.clear();
        for (Link* link : island.links) addLink(*link);
        addPairs(island);
        eachPair([&](const Span& span) { convert(span); });
        separate(iterations);
        takeSubsteps(rounds / substeps_);
        for (Joined& joined : joints_) keepImpulses(joined);
        writeBackBodies(0, static_cast<int>(island.bodies.size()), info_);
    }

private:
    // The rows of one pair. Each point has three: along its normal, and two of friction.
    struct Span {
        Pair* pair;
        int a, b;
        std::size_t first, count;
        double friction;
        // A gap or an overlap within this is left alone. Correcting every hair of it would shake a stack.
        double slop;
    };

    // The rows of one link. Each has had the rigid rows before it taken out, in the shares that `mixed` keeps.
    struct Joined {
        Link* link;
        int a, b;
        std::size_t first, count = 0;
        std::array<int, Link::maxRows> slots;
        std::array<std::array<double, 6>, Link::maxRows> mixed{};
        std::array<double, Link::maxRows> totals{};  // of the impulses, over the substeps
    };

    // A body's change of velocity before a substep.
    struct Progress {
        Vector linear, angular;
    };

    // Ten passes over a tall stack leave it soft enough to buckle. Five substeps of two passes cost the same, and are
    // five times as stiff. The passes go opposite ways, without which its swaying would grow. That stiffness is
    // springy, so a step with an impact in it is not divided.
    void takeSubsteps(int rounds) {
        progress_.clear();
        for (int id = 0; id < m_tmpSolverBodyPool.size(); ++id) {
            // Bullet's rows allow for all of the step's gravity, and the first substep gets only its share.
            btSolverBody& one = body(id);
            progress_.push_back({-one.m_externalForceImpulse, -one.m_externalTorqueImpulse});
            one.m_deltaLinearVelocity -= one.m_externalForceImpulse * (1 - 1.0 / substeps_);
            one.m_deltaAngularVelocity -= one.m_externalTorqueImpulse * (1 - 1.0 / substeps_);
        }
        for (int left = substeps_ - 1; left >= 0; --left) {
            for (int round = rounds - 1; round >= 0; --round) {
                eachPair<true>([&](const Span& span) { iterate<true>(span); });
                iterateJoints(round == 0);
                eachPair([&](const Span& span) {
                    iterate<false>(span);
                    if (round == 0) noteImpulses(span, left == 0);
                });
            }
            if (left == 0) break;
            parallelFor(progress_.size(), 1024, [&](std::size_t first, std::size_t end) {
                for (std::size_t id = first; id < end; ++id) advance(body(static_cast<int>(id)), progress_[id]);
            });
        }
    }

    // The next substep starts with the same gravity and impulses as this one had, and so with the same change.
    static void advance(btSolverBody& one, Progress& progress) {
        Vector &linear = one.m_deltaLinearVelocity, &angular = one.m_deltaAngularVelocity;
        const Vector linearChange = linear - progress.linear, angularChange = angular - progress.angular;
        progress = {linear, angular};
        linear += linearChange, angular += angularChange;
    }

    void iterateJoints(bool endsSubstep) {
        for (const bool isBackwards : {true, false})
            for (std::size_t n = 0; n < joints_.size(); ++n) {
                Joined& joined = joints_[isBackwards ? joints_.size() - 1 - n : n];
                Velocities velocities(body(joined.a), body(joined.b));
                for (std::size_t i = 0; i < joined.count; ++i) {
                    const btSolverConstraint& row = jointRows_[joined.first + (isBackwards ? joined.count - 1 - i : i)];
                    velocities.solve(row, row.m_lowerLimit, row.m_upperLimit);
                    if (endsSubstep && !isBackwards) joined.totals[i] += row.m_appliedImpulse;
                }
            }
    }

    btSolverBody& body(int id) { return m_tmpSolverBodyPool[id]; }

    void addBodies(const Island& island) {
        objects_.clear();
        for (BodyState* each : island.bodies) objects_.push_back(&each->rigid);
        convertBodies(objects_.data(), static_cast<int>(objects_.size()), info_);
        m_fixedBodyId = m_tmpSolverBodyPool.size();
        initSolverBody(&m_tmpSolverBodyPool.expandNonInitializing(), nullptr, info_.m_timeStep);
    }

    // A kinematic body or a character can be in several islands, so each use of it gets a copy.
    int idOf(BodyState* state, bool isSideways = false) {
        if (state && state->isDynamic()) return state->rigid.getCompanionId();
        if (!state || state->type == BodyType::Static || (state->walker && !isSideways)) return m_fixedBodyId;
        initSolverBody(&m_tmpSolverBodyPool.expandNonInitializing(), &state->rigid, info_.m_timeStep);
        return m_tmpSolverBodyPool.size() - 1;
    }

    // Rows that are independent of each other are all met in one pass, however long a joint's arm is.
    void addLink(Link& link) {
        Joined& joined = joints_.emplace_back(Joined{&link, idOf(link.a), idOf(link.b), jointRows_.size()});
        btSolverBody &a = body(joined.a), &b = body(joined.b);
        const auto turned = [](const btSolverBody& one, const Vector& torque) {
            return one.m_originalBody ? one.m_originalBody->getInvInertiaTensorWorld() * torque : zero;
        };
        const auto coupling = [&](const Row& row, const btSolverConstraint& with) {
            return row.linear.dot(with.m_contactNormal1) * (a.m_invMass.x() + b.m_invMass.x()) +
                   row.angularA.dot(with.m_angularComponentA) + row.angularB.dot(with.m_angularComponentB);
        };
        const auto converted = [&](const Row& row) {
            btSolverConstraint made{};
            made.m_contactNormal1 = row.linear;
            made.m_relpos1CrossNormal = row.angularA, made.m_angularComponentA = turned(a, row.angularA);
            made.m_relpos2CrossNormal = row.angularB, made.m_angularComponentB = turned(b, row.angularB);
            made.m_lowerLimit = row.low / substeps_, made.m_upperLimit = row.high / substeps_;
            return made;
        };
        std::array<Row, 6> rigid;
        std::size_t rigidCount = 0;
        for (int slot = 0; slot < Link::maxRows; ++slot) {
            if (!link.rows[slot].isUsed) continue;
            Row row = link.rows[slot];
            const double alone = coupling(row, converted(row));
            std::array<double, 6> shares{};
            for (std::size_t i = 0; i < rigidCount; ++i) {
                const btSolverConstraint& earlier = jointRows_[joined.first + i];
                const double share = shares[i] = coupling(row, earlier) * earlier.m_jacDiagABInv;
                row.linear -= rigid[i].linear * share, row.target -= rigid[i].target * share;
                row.angularA -= rigid[i].angularA * share, row.angularB -= rigid[i].angularB * share;
            }
            btSolverConstraint made = converted(row);
            const double mobility = coupling(row, made);
            if (!(mobility > 1e-12 * alone)) {
                link.rows[slot].impulse = link.rows[slot].total = 0;
                continue;
            }
            double softness = 0;
            if (row.frequency > 0) {
                const double dt = info_.m_timeStep, rate = 2 * pi * row.frequency;
                const double resistance = rate * (2 * row.damping + dt * rate);
                softness = substeps_ * (row.mass > 0 ? 1 / row.mass : mobility) / (dt * resistance);
                row.target -= row.stretch * rate * rate / resistance;
            }
            const double speed = row.linear.dot(a.m_linearVelocity + a.m_externalForceImpulse - b.m_linearVelocity -
                                                b.m_externalForceImpulse) +
                                 row.angularA.dot(a.m_angularVelocity + a.m_externalTorqueImpulse) +
                                 row.angularB.dot(b.m_angularVelocity + b.m_externalTorqueImpulse);
            made.m_jacDiagABInv = 1 / (mobility + softness);
            made.m_cfm = softness * made.m_jacDiagABInv;
            made.m_rhs = (row.target - speed) * made.m_jacDiagABInv;
            made.m_appliedImpulse = row.impulse * jointWarmth / substeps_;
            for (std::size_t i = 0; i < rigidCount; ++i)
                jointRows_[joined.first + i].m_appliedImpulse += shares[i] * made.m_appliedImpulse;
            if (row.isRigid() && rigidCount == joined.count && rigidCount < rigid.size()) rigid[rigidCount++] = row;
            joined.mixed[joined.count] = shares;
            joined.slots[joined.count++] = slot;
            jointRows_.push_back(made);
        }
        Velocities velocities(a, b);
        for (const btSolverConstraint& row : std::span(jointRows_).subspan(joined.first))
            velocities.apply(row, row.m_appliedImpulse);
    }

    void keepImpulses(Joined& joined) {
        for (std::size_t i = joined.count; i-- > 0;) {
            const double impulse = jointRows_[joined.first + i].m_appliedImpulse, total = joined.totals[i];
            Row& row = joined.link->rows[joined.slots[i]];
            row.impulse = std::isfinite(total) ? impulse * substeps_ : 0, row.total = std::isfinite(total) ? total : 0;
            for (std::size_t earlier = 0; earlier < std::min<std::size_t>(i, 6); ++earlier) {
                jointRows_[joined.first + earlier].m_appliedImpulse -= joined.mixed[i][earlier] * impulse;
                joined.totals[earlier] -= joined.mixed[i][earlier] * total;
            }
        }
    }

    // In a large island, pairs are sorted by colours. No two of one colour share a dynamic body, except in the last.
    void addPairs(const Island& island) {
        const bool isShared = island.pairs.size() >= pairsWorthSharing;
        for (int color = 0; color < colorsUsed_; ++color) colored_[color].clear();
        colored_.back().clear();
        colorsUsed_ = isShared ? colorCount : 0;
        for (BodyState* each : island.bodies) each->colors = 0;
        for (Pair* pair : island.pairs) {
            int color = colorCount;
            if (BodyState& a = *pair->a->body, &b = *pair->b->body; isShared) {
                color = std::min(std::countr_one(a.colors | b.colors), colorCount);
                for (BodyState* each : {&a, &b})
                    if (each->isDynamic()) each->colors |= std::uint64_t{1} << color;
            }
            colored_[color].push_back(pair);
        }
        spans_.clear();
        std::size_t rows = 0;
        for (const std::vector<Pair*>& pairs : std::span(colored_).last(colorsUsed_ + 1))
            for (Pair* pair : pairs) {
                spans_.push_back({pair, idOf(pair->a->body), idOf(pair->b->body, pair->isSideways()), rows,
                                  3 * pair->points.size(), std::sqrt(pair->a->friction * pair->b->friction),
                                  slop * std::min(1.0, pair->a->extent)});
                rows += spans_.back().count;
            }
        if (rows > rows_.size()) rows_.resize(rows);
    }

    template <bool isBackwards = false>
    void eachPair(const auto& visit) {
        const Span* next = spans_.data() + (isBackwards ? spans_.size() : 0);
        for (int n = 0; n <= colorsUsed_; ++n) {
            const int place = isBackwards ? colorsUsed_ - n : n, color = place == colorsUsed_ ? colorCount : place;
            const std::size_t count = colored_[color].size();
            parallelFor(count, color == colorCount ? count : pairsForOneWorker,
                        [&](std::size_t first, std::size_t end) {
                            for (std::size_t i = first; i < end; ++i) visit(isBackwards ? *(next - 1 - i) : next[i]);
                        });
            next = isBackwards ? next - count : next + count;
        }
    }

    void convert(const Span& span) {
        Pair& pair = *span.pair;
        pair.impulse = 0;
        btRigidBody &rigidA = pair.a->body->rigid, &rigidB = pair.b->body->rigid;
        btSolverBody &a = body(span.a), &b = body(span.b);
        const double bounce = std::max(pair.a->bounce, pair.b->bounce);
        btSolverConstraint* row = &rows_[span.first];
        for (btManifoldPoint& point : pair.points) {
            const Vector& normal = point.m_normalWorldOnB;
            const Vector armA = point.m_positionWorldOnA - rigidA.getCenterOfMassPosition();
            const Vector armB = point.m_positionWorldOnA - rigidB.getCenterOfMassPosition();
            const Vector velocity = a.m_linearVelocity + a.m_angularVelocity.cross(armA) - b.m_linearVelocity -
                                    b.m_angularVelocity.cross(armB);
            // A point that will land in this step bounces now, or it would be slowed to close its gap first.
            const double closing = -velocity.dot(normal), gap = point.m_distance1;
            const bool bounces = bounce > 0 && closing > slowestImpact && gap < closing * info_.m_timeStep;
            point.m_combinedRestitution = bounces ? bounce : 0;
            if (bounces || std::abs(gap) < span.slop) point.m_distance1 = 0;
            double relaxation = 1;
            setupContactConstraint(*row++, span.a, span.b, point, info_, relaxation, armA, armB);
            point.m_distance1 = gap;

            // The first direction is the one that friction is needed in, so that its limit is the same in all.
            const Vector held = point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1 +
                                point.m_lateralFrictionDir2 * point.m_appliedImpulseLateral2;
            Vector first, second;
            btPlaneSpace1(normal, first, second);
            const Vector sliding = across(velocity, normal);
            const Vector pull = across(a.m_externalForceImpulse - b.m_externalForceImpulse, normal);
            first = unit(sliding.length2() > 1e-4 ? sliding : unit(across(held, normal), unit(pull, first)), first);
            first = unit(across(first, normal), second);
            point.m_lateralFrictionDir1 = first, point.m_lateralFrictionDir2 = second = first.cross(normal);
            for (const Vector& direction : {first, second}) {
                setupFrictionConstraint(*row, direction, span.a, span.b, point, armA, armB, &rigidA, &rigidB, 1, info_);
                row++->m_appliedImpulse = held.dot(direction) / substeps_;
            }
        }
        Velocities velocities(a, b);
        for (std::size_t i = 0; i < span.count; ++i)
            if (i % 3) velocities.apply(rows_[span.first + i], rows_[span.first + i].m_appliedImpulse);
    }

    // Overlaps are undone by moving the bodies, which gives them no speed.
    void separate(int iterations) {
        const auto overlaps = [](const Span& span) {
            return std::ranges::any_of(span.pair->points,
                                       [&](const btManifoldPoint& point) { return point.m_distance1 <= -span.slop; });
        };
        if (std::ranges::none_of(spans_, overlaps)) return;
        for (int i = 0; i < (iterations + 2) / 3; ++i)
            eachPair([&](const Span& span) {
                for (std::size_t at = span.first; at < span.first + span.count; at += 3)
                    if (rows_[at].m_rhsPenetration != 0)
                        resolveSplitPenetrationImpulse(body(span.a), body(span.b), rows_[at]);
            });
    }

    template <bool isBackwards>
    void iterate(const Span& span) {
        const btSolverConstraint* rows = &rows_[span.first];
        Velocities velocities(body(span.a), body(span.b));
        if (isBackwards)
            for (std::size_t i = span.count; i > 0; i -= 3) velocities.solve(rows[i - 3], 0, INFINITY);
        for (std::size_t i = 0; i < span.count; i += 3) {
            const btSolverConstraint* row = rows + (isBackwards ? span.count - 3 - i : i);
            velocities.solveFriction(row[1], row[2], span.friction * row->m_appliedImpulse);
        }
        if (!isBackwards)
            for (std::size_t i = 0; i < span.count; i += 3) velocities.solve(rows[i], 0, INFINITY);
    }

    void noteImpulses(const Span& span, bool isLast) {
        const btSolverConstraint* row = &rows_[span.first];
        for (std::size_t i = 0; i < span.count; i += 3) span.pair->impulse += row[i].m_appliedImpulse;
        if (!isLast) return;
        const bool isSound = std::isfinite(span.pair->impulse);
        if (!isSound) span.pair->impulse = 0;
        for (btManifoldPoint& point : span.pair->points) {
            // The next step must not start from the blow, or the bodies would spring apart.
            const double most = 2 * point.m_appliedImpulse + slowestImpact * row[0].m_jacDiagABInv;
            const double kept =
                isStruck_ && row[0].m_appliedImpulse > most ? most / row[0].m_appliedImpulse : substeps_;
            point.m_appliedImpulse = isSound ? row[0].m_appliedImpulse * kept : 0;
            point.m_appliedImpulseLateral1 = isSound ? row[1].m_appliedImpulse * kept : 0;
            point.m_appliedImpulseLateral2 = isSound ? row[2].m_appliedImpulse * kept : 0;
            row += 3;
        }
    }

    int substeps_ = 1, colorsUsed_ = 0;
    bool isStruck_ = false;
    std::vector<Progress> progress_;
    btContactSolverInfo info_;
    std::vector<btCollisionObject*> objects_;
    std::array<std::vector<Pair*>, colorCount + 1> colored_;
    std::vector<Span> spans_;
    std::vector<Joined> joints_;
    std::vector<btSolverConstraint> rows_, jointRows_;
};

Solver::Solver() : impl_(std::make_unique<Impl>()) {}
Solver::~Solver() = default;

void Solver::solve(const Island& island, double dt, int iterations) { impl_->solve(island, dt, iterations); }

}  // namespace corsac::physics3d
