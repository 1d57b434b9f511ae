// Bullet's sequential impulse solver sets up the bodies and the contacts, and writes the results back. The passes in
// between are here, so that friction and joints start from the last step's impulses, and so that workers can share
// them.

#include "physics3d/solver.hpp"

#include "base/parallel.hpp"
#include "physics3d/link_rows.hpp"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <bit>

namespace corsac::physics3d {

namespace {

constexpr std::size_t pairsWorthSharing = 1024, patchesForOneWorker = 64;
constexpr int colorCount = 24;
constexpr double slowestImpact = 0.5;
// A gap within this is left alone, and an overlap within three times it. Correcting every hair would shake a stack.
constexpr double contactSlop = 3e-4;

// What makes an island hard to solve.
struct Survey {
    Survey(const Island& island, double dt) {
        const Vector& pull = island.bodies[0]->world->gravity;
        const Vector down = unit(pull, zero);
        double lowest = INFINITY, highest = -INFINITY, sizes = 0;
        for (const BodyState* body : island.bodies) {
            lowest = std::min(lowest, body->center().dot(down)), highest = std::max(highest, body->center().dot(down));
            lightest = std::min(lightest, body->mass), heaviest = std::max(heaviest, body->mass);
            sizes += body->extent;
        }
        const double count = static_cast<double>(island.bodies.size()), size = sizes / count + 1e-9;
        const double storeys = std::min((highest - lowest) / size, count);
        gravity = pull.length();
        tallness = dt * std::sqrt(gravity / size) * storeys * storeys / 4.4;
    }

    // Each round is two passes. An island gets more than the game asked for if it needs them, and is small enough for
    // that to cost little: a tall stack, a chain, or something heavy on something light.
    int rounds(const Island& island, int iterations) const {
        const auto holds = static_cast<double>(island.pairs.size() + island.links.size());
        if (holds == 0) return 1;
        const double forMasses = std::max(1.0, std::sqrt(heaviest / lightest) / 2);
        const double forJoints = 1 + static_cast<double>(island.links.size()) / 8;
        const double wanted = std::max({tallness, forMasses * forJoints, holds == 1 ? 1.6 : 1.0});
        const int asked = (iterations + 1) / 2;
        return static_cast<int>(asked * std::clamp(std::min(wanted, 1000 / holds), 1.0, 8.0));
    }

    double lightest = INFINITY, heaviest = 0, gravity;
    double tallness;  // about 1 for eight cubes of a metre
};

bool isImpact(const Pair& pair, double dt) {
    return pair.speed > slowestImpact && std::ranges::any_of(pair.points, [&](const btManifoldPoint& point) {
               return point.m_distance1 < (pair.speed - slowestImpact) * dt;
           });
}

SolverRow packed(const btSolverConstraint& row) {
    return {out(row.m_contactNormal1),
            out(row.m_relpos1CrossNormal),
            out(row.m_relpos2CrossNormal),
            out(row.m_angularComponentA),
            out(row.m_angularComponentB),
            row.m_jacDiagABInv,
            row.m_rhs,
            row.m_appliedImpulse};
}

}  // namespace

class Solver::Impl : btSequentialImpulseConstraintSolver {
public:
    using btSequentialImpulseConstraintSolver::operator new, btSequentialImpulseConstraintSolver::operator delete;

    void solve(const Island& island, double dt, int iterations) {
        const Survey survey(island, dt);
        const int rounds = survey.rounds(island, iterations);
        heaviestWeight_ = survey.heaviest * survey.gravity * dt;
        // Without substeps, something heavy would go through something light.
        isStruck_ = survey.heaviest < 20 * survey.lightest &&
                    std::ranges::any_of(island.pairs, [&](const Pair* pair) { return isImpact(*pair, dt); });
        substeps_ = isStruck_ ? 1 : rounds;
        info_.m_timeStep = dt;
        info_.m_warmstartingFactor = 1.0 / substeps_;
        info_.m_splitImpulsePenetrationThreshold = info_.m_restitutionVelocityThreshold = 0;
        info_.m_splitImpulseTurnErp = 1;

        addBodies(island);
        links_.clear();
        for (Link* link : island.links) {
            const int a = idOf(link->a), b = idOf(link->b);
            links_.push_back({a, b, {*link, body(a), body(b), dt, substeps_}});
        }
        addPatches(island);
        eachPatch([&](Patch& patch) { convert(patch); });
        separate(rounds);
        takeSubsteps(rounds / substeps_);
        eachPatch([&](const Patch& patch) { keepImpulses(patch); });
        for (Linked& linked : links_) linked.rows.finish(substeps_);
        writeBackBodies(0, static_cast<int>(island.bodies.size()), info_);
    }

private:
    // Up to four points of a pair that share a normal. It has a row for each, and then three of friction: two along the
    // surface at the middle of those that touch, and one against twisting.
    struct Patch {
        int a, b;
        std::uint32_t firstRow, count;
        Pair* pair;
        btManifoldPoint* points;
        double friction = 0, total = 0;
        std::array<float, 4> levers{};  // from the centre to each point
        bool overlaps = false;
    };

    // What a point needs to move out of an overlap.
    struct Push {
        double goal, impulse;
    };

    struct Linked {
        int a, b;
        LinkRows rows;
    };

    // A body's change of velocity before a substep.
    struct Progress {
        Vector linear, angular;
    };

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

    // In a large island, patches are sorted by colours. No two of one colour share a dynamic body, except in the last.
    void addPatches(const Island& island) {
        firstColor_ = island.pairs.size() >= pairsWorthSharing ? 0 : colorCount;
        for (int color = firstColor_; color <= colorCount; ++color) colored_[color].clear();
        masks_.assign(island.bodies.size(), 0);
        for (Pair* pair : island.pairs) {
            const int a = idOf(pair->a->body), b = idOf(pair->b->body, pair->isSideways());
            pair->impulse = 0;
            btManifoldPoint* points = pair->points.data();
            for (const std::uint32_t count : std::span(pair->patchSizes).first(pair->patchCount)) {
                int color = colorCount;
                if (firstColor_ == 0) {
                    color = std::min(std::countr_one(masks_[a] | (b < m_fixedBodyId ? masks_[b] : 0)), colorCount);
                    for (const int id : {a, b})
                        if (id < m_fixedBodyId) masks_[id] |= 1U << color;
                }
                colored_[color].push_back({a, b, 0, count, pair, std::exchange(points, points + count)});
            }
        }
        std::uint32_t rows = 0;
        for (int color = firstColor_; color <= colorCount; ++color)
            for (Patch& patch : colored_[color]) patch.firstRow = std::exchange(rows, rows + patch.count + 3);
        if (rows > rows_.size()) rows_.resize(rows), pushes_.resize(rows);
    }

    template <bool isBackwards = false>
    void eachPatch(const auto& visit) {
        for (int n = firstColor_; n <= colorCount; ++n) {
            std::vector<Patch>& patches = colored_[isBackwards ? colorCount + firstColor_ - n : n];
            const std::size_t count = patches.size(),
                              grain = &patches == &colored_.back() ? count : patchesForOneWorker;
            parallelFor(count, grain, [&](std::size_t first, std::size_t end) {
                for (std::size_t i = first; i < end; ++i) visit(patches[isBackwards ? count - 1 - i : i]);
            });
        }
    }

    void convert(Patch& patch) {
        const Part &partA = *patch.pair->a, &partB = *patch.pair->b;
        const Vector &centerA = partA.body->center(), &centerB = partB.body->center();
        const btSolverBody &a = body(patch.a), &b = body(patch.b);
        const auto velocityAt = [&](const Vector& point) {
            return a.m_linearVelocity + a.m_angularVelocity.cross(point - centerA) - b.m_linearVelocity -
                   b.m_angularVelocity.cross(point - centerB);
        };
        const double bounce = std::max(partA.bounce, partB.bounce), slop = contactSlop * std::min(1.0, partA.extent);
        const std::span points(patch.points, patch.count);
        Vector middle = zero;
        double weights = 0, relaxation = 1;
        for (std::uint32_t i = 0; i < patch.count; ++i) {
            btManifoldPoint& point = points[i];
            const Vector& at = point.m_positionWorldOnA;
            // A point that will land in this step bounces now, or it would be slowed to close its gap first.
            const double gap = point.m_distance1,
                         closing = bounce > 0 ? -velocityAt(at).dot(point.m_normalWorldOnB) : 0;
            const bool bounces = closing > slowestImpact && gap < closing * info_.m_timeStep;
            point.m_combinedRestitution = bounces ? bounce : 0;
            if (bounces || (gap < slop && gap > -3 * slop)) point.m_distance1 = 0;
            btSolverConstraint row;
            setupContactConstraint(row, patch.a, patch.b, point, info_, relaxation, at - centerA, at - centerB);
            point.m_distance1 = gap;
            rows_[patch.firstRow + i] = packed(row);
            pushes_[patch.firstRow + i] = {row.m_rhsPenetration, 0};
            patch.overlaps |= row.m_rhsPenetration != 0;
            const double weight = 1 / std::max(gap, 3 * slop);
            middle += (at - centerA) * weight, weights += weight;
        }
        middle = centerA + middle / weights;
        for (std::uint32_t i = 0; i < patch.count; ++i)
            patch.levers[i] = static_cast<float>(points[i].m_positionWorldOnA.distance(middle));
        patch.friction = std::sqrt(partA.friction * partB.friction);
        addFriction(patch, middle, velocityAt(middle));
    }

    // Each point keeps its share of the patch's friction: the impulse in its first direction, and the twist as its
    // first lateral impulse.
    void addFriction(const Patch& patch, const Vector& middle, const Vector& velocity) {
        btRigidBody &rigidA = patch.pair->a->body->rigid, &rigidB = patch.pair->b->body->rigid;
        btSolverBody &a = body(patch.a), &b = body(patch.b);
        btManifoldPoint& point = *patch.points;
        const Vector& normal = point.m_normalWorldOnB;
        const Vector armA = middle - rigidA.getCenterOfMassPosition(), armB = middle - rigidB.getCenterOfMassPosition();
        Vector held = zero, first, second;
        double twist = 0;
        for (const btManifoldPoint& each : std::span(patch.points, patch.count))
            held += each.m_lateralFrictionDir1, twist += each.m_appliedImpulseLateral1;
        // The two rows give way unequally, so the first lies along the sliding or the pull.
        const Vector sliding = across(velocity, normal);
        btPlaneSpace1(normal, first, second);
        first = unit(across(unit(sliding.length2() > 1e-4 ? sliding : across(held, normal), first), normal), first);
        second = first.cross(normal);

        Velocities velocities(a, b);
        for (std::uint32_t i = 0; i < 3; ++i) {
            btSolverConstraint made;
            if (i < 2)
                setupFrictionConstraint(made, i ? second : first, patch.a, patch.b, point, armA, armB, &rigidA, &rigidB,
                                        1, info_);
            else
                setupTorsionalFrictionConstraint(made, normal, patch.a, patch.b, point, 0, armA, armB, &rigidA, &rigidB,
                                                 1);
            SolverRow& row = rows_[patch.firstRow + patch.count + i] = packed(made);
            // Nothing may be able to turn.
            if (!std::isfinite(row.mass)) row.mass = row.goal = 0;
            // Bullet allows here for the step's forces, and not for its torques.
            row.goal -= row.mass * (made.m_relpos1CrossNormal.dot(a.m_externalTorqueImpulse) +
                                    made.m_relpos2CrossNormal.dot(b.m_externalTorqueImpulse));
            row.impulse = (i < 2 ? held.dot(made.m_contactNormal1) : twist) / substeps_;
            velocities.apply(row, row.impulse);
        }
    }

    // Overlaps are undone by moving the bodies, which gives them no speed.
    void separate(int rounds) {
        const auto overlaps = [](const std::vector<Patch>& patches) {
            return std::ranges::any_of(patches, &Patch::overlaps);
        };
        if (std::none_of(colored_.begin() + firstColor_, colored_.end(), overlaps)) return;
        for (int round = 0; round < std::min(rounds, firstColor_ == 0 ? 2 : 4); ++round)
            eachPatch([&](const Patch& patch) {
                if (!patch.overlaps) return;
                Velocities pushed(body(patch.a), body(patch.b), &btSolverBody::m_pushVelocity,
                                  &btSolverBody::m_turnVelocity);
                for (std::uint32_t i = patch.firstRow; i < patch.firstRow + patch.count; ++i) {
                    Push& push = pushes_[i];
                    if (push.goal == 0) continue;
                    const double impulse = std::max(0.0, push.impulse + push.goal + pushed.undoing(rows_[i]));
                    pushed.apply(rows_[i], impulse - std::exchange(push.impulse, impulse));
                }
            });
    }

    // Ten passes over a tall stack leave it soft enough to buckle. Five substeps of two passes cost the same, and are
    // five times as stiff. The passes go opposite ways, without which its swaying would grow. That stiffness is
    // springy, so a step with an impact in it is not divided.
    void takeSubsteps(int rounds) {
        progress_.clear();
        for (int id = 0; id < m_tmpSolverBodyPool.size(); ++id) {
            // The rows allow for all of the step's gravity, and the first substep gets only its share.
            btSolverBody& one = body(id);
            progress_.push_back({-one.m_externalForceImpulse, -one.m_externalTorqueImpulse});
            one.m_deltaLinearVelocity -= one.m_externalForceImpulse * (1 - 1.0 / substeps_);
            one.m_deltaAngularVelocity -= one.m_externalTorqueImpulse * (1 - 1.0 / substeps_);
        }
        for (int left = substeps_ - 1; left >= 0; --left) {
            for (int round = rounds - 1; round >= 0; --round) {
                eachPatch<true>([&](Patch& patch) { iterate<true>(patch, false); });
                for (auto linked = links_.rbegin(); linked != links_.rend(); ++linked)
                    linked->rows.iterate(body(linked->a), body(linked->b), true);
                for (Linked& linked : links_) linked.rows.iterate(body(linked.a), body(linked.b), false);
                eachPatch([&](Patch& patch) { iterate<false>(patch, round == 0); });
            }
            for (Linked& linked : links_) linked.rows.endSubstep();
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

    template <bool isBackwards>
    void iterate(Patch& patch, bool endsSubstep) {
        SolverRow *points = &rows_[patch.firstRow], *friction = points + patch.count, &twist = friction[2];
        Velocities velocities(body(patch.a), body(patch.b));
        double load = 0, leverage = 0;
        for (std::uint32_t i = patch.count; i-- > 0;) {
            if (isBackwards) velocities.settle(points[i], std::max(velocities.wanted(points[i]), 0.0));
            load += points[i].impulse, leverage += points[i].impulse * patch.levers[i];
        }
        const double most = patch.friction * load, mostTwist = patch.friction * leverage;
        double first = velocities.wanted(friction[0]), second = velocities.wanted(friction[1]);
        if (const double squared = first * first + second * second; squared > most * most) {
            const double share = most / std::sqrt(squared);
            first *= share, second *= share;
        }
        velocities.settle(friction[0], first), velocities.settle(friction[1], second);
        velocities.settle(twist, std::min(std::max(velocities.wanted(twist), -mostTwist), mostTwist));
        for (std::uint32_t i = 0; i < patch.count && !isBackwards; ++i) {
            velocities.settle(points[i], std::max(velocities.wanted(points[i]), 0.0));
            if (endsSubstep) patch.total += points[i].impulse;
        }
    }

    void keepImpulses(const Patch& patch) {
        const SolverRow *row = &rows_[patch.firstRow], *friction = row + patch.count;
        const Vector held = in(friction[0].linear * friction[0].impulse + friction[1].linear * friction[1].impulse);
        double load = 1e-300;
        for (std::uint32_t i = 0; i < patch.count; ++i) load += row[i].impulse;
        const bool isSound = std::isfinite(patch.total + held.length2() + friction[2].impulse);
        if (isSound) patch.pair->impulse += patch.total;
        for (btManifoldPoint& point : std::span(patch.points, patch.count)) {
            // The next step must not start from a blow, or the bodies would spring apart.
            const double most = isStruck_ ? 2 * point.m_appliedImpulse + heaviestWeight_ / 4 : INFINITY;
            point.m_appliedImpulse = isSound ? std::min(row++->impulse * substeps_, most) : 0;
            point.m_lateralFrictionDir1 = isSound ? held * (point.m_appliedImpulse / load) : zero;
            point.m_appliedImpulseLateral1 = isSound ? friction[2].impulse * (point.m_appliedImpulse / load) : 0;
        }
    }

    btContactSolverInfo info_;
    int substeps_ = 1, firstColor_ = colorCount;
    bool isStruck_ = false;
    double heaviestWeight_ = 0;  // as an impulse over the step
    std::vector<btCollisionObject*> objects_;
    std::vector<std::uint32_t> masks_;  // of the colours at each dynamic body
    std::array<std::vector<Patch>, colorCount + 1> colored_;
    std::vector<SolverRow> rows_;
    std::vector<Push> pushes_;
    std::vector<Linked> links_;
    std::vector<Progress> progress_;
};

Solver::Solver() : impl_(std::make_unique<Impl>()) {}
Solver::~Solver() = default;

void Solver::solve(const Island& island, double dt, int iterations) { impl_->solve(island, dt, iterations); }

}  // namespace corsac::physics3d
