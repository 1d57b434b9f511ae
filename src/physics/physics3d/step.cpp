// The stages of one step. Each looks only at the bodies that are awake, and at what they touch.

#include "physics3d/step.hpp"

#include "base/parallel.hpp"
#include "physics3d/collide.hpp"
#include "physics3d/joints.hpp"
#include "physics3d/land.hpp"
#include "physics3d/solver.hpp"
#include "physics3d/vehicle.hpp"

#include <mutex>

namespace corsac::physics3d {

// The lists of a step, which are kept for their memory.
struct Scratch {
    // Where an island ends in each list.
    struct Ends {
        std::size_t bodies = 0, pairs = 0, links = 0;
    };

    struct Motion {
        Transform from;
        bool isFast, mayTunnel, hasLeftBox;
    };

    std::vector<Pair*> collided, parted, pairs;
    std::vector<std::size_t> groupEnds;
    std::vector<BodyState*> bodies;
    std::vector<Link*> links;
    std::vector<Ends> islandEnds;
    std::vector<Motion> motions;

    std::mutex lending;
    std::vector<std::unique_ptr<Solver>> solvers;
};

namespace {

constexpr double restSpeed = 0.03, timeToSleep = 0.5;

// What a part rests on, slides along or is stopped by. Its pairs with those are collided together.
bool isWithScenery(const Pair& pair) { return !pair.a->sensor && !pair.b->body->isDynamic(); }

void gatherPairs(WorldState& world, Scratch& lists) {
    lists.collided.clear(), lists.parted.clear();
    lists.groupEnds.assign(1, 0);
    const auto take = [&](Pair& pair) {
        pair.collidedIn = world.stepNumber;
        const Land* land = pair.b->body->land.get();
        (pair.a->box.meets(pair.b->box) && (!land || land->prepare(pair.a->box)) ? lists.collided : lists.parted)
            .push_back(&pair);
    };
    for (const std::shared_ptr<BodyState>& body : world.active)
        for (const Part& part : body->parts)
            for (Pair* pair : part.pairs) {
                if (pair->collidedIn == world.stepNumber) continue;
                if (!isWithScenery(*pair))
                    take(*pair);
                else
                    for (Pair* each : pair->a->pairs)
                        if (each->a == pair->a && isWithScenery(*each)) take(*each);
                if (lists.collided.size() > lists.groupEnds.back()) lists.groupEnds.push_back(lists.collided.size());
            }
}

void wakeIfDynamic(BodyState& body) {
    if (body.isDynamic()) body.wake();
}

void collidePairs(WorldState& world, Scratch& lists) {
    gatherPairs(world, lists);
    parallelFor(lists.groupEnds.size() - 1, 32, [&](std::size_t first, std::size_t end) {
        Collider collider;
        for (std::size_t i = first; i < end; ++i)
            collider.collide(
                std::span(lists.collided).subspan(lists.groupEnds[i], lists.groupEnds[i + 1] - lists.groupEnds[i]));
    });
    for (Pair* pair : lists.parted) {
        if (!pair->points.empty()) wakeIfDynamic(*pair->a->body), wakeIfDynamic(*pair->b->body);
        removePair(*pair, world.contacts);
    }
    for (Pair* pair : lists.collided) {
        const bool hasParted = pair->isTouching && !pair->isClose;
        if (hasParted) report(*pair, Phase::End, world.contacts);
        if (pair->a->sensor) continue;
        // Other bodies can push it into the scenery too.
        if (pair->isClose && pair->depth > 2e-3)
            for (BodyState* body : {pair->a->body, pair->b->body}) body->sunk = std::max(body->sunk, 2 * pair->depth);
        if (hasParted) wakeIfDynamic(*pair->b->body);
        // A body that was made asleep stays so on new ground.
        const bool isStirred =
            pair->b->body->stirs && (pair->a->body->solvedIn >= 0 || pair->b->body->type != BodyType::Static);
        if (hasParted || (pair->isClose && isStirred)) wakeIfDynamic(*pair->a->body);
    }
}

// A character rides on its ground, and presses on it only with its weight.
bool isSolved(const Pair& pair) {
    return !pair.points.empty() && !(pair.b->body->walker && pair.b->body->walker->ground.get() == pair.a->body);
}

bool isWorking(const Link& link) { return link.a->isEnabled && (!link.b || link.b->isEnabled); }

// If one body of an island is awake, all are.
void findIslands(WorldState& world, Scratch& lists) {
    lists.bodies.clear(), lists.pairs.clear(), lists.links.clear();
    lists.islandEnds.assign(1, {});
    const std::int64_t now = world.stepNumber;
    const auto reach = [&](BodyState* body) {
        if (!body || !body->isDynamic() || std::exchange(body->solvedIn, now) == now) return;
        if (!body->isActive) body->wake();
        lists.bodies.push_back(body);
    };
    for (std::size_t seed = 0, seeds = world.active.size(); seed < seeds; ++seed) {
        if (world.active[seed]->isActive) reach(world.active[seed].get());
        for (std::size_t next = lists.islandEnds.back().bodies; next < lists.bodies.size(); ++next) {
            const BodyState& body = *lists.bodies[next];
            for (const Part& part : body.parts)
                for (Pair* pair : part.pairs)
                    if (isSolved(*pair) && std::exchange(pair->solvedIn, now) != now)
                        lists.pairs.push_back(pair), reach(pair->other(part).body);
            for (Link* link : body.links)
                if (isWorking(*link) && std::exchange(link->solvedIn, now) != now)
                    lists.links.push_back(link), reach(link->a), reach(link->b);
        }
        if (lists.bodies.size() > lists.islandEnds.back().bodies)
            lists.islandEnds.push_back({lists.bodies.size(), lists.pairs.size(), lists.links.size()});
    }
}

void applyForces(BodyState& body, double dt) {
    btRigidBody& rigid = body.rigid;
    rigid.applyCentralForce(body.meanForce + body.world->gravity * (body.gravityScale * body.mass));
    rigid.applyTorque(body.meanTorque);
    if (body.damping > 0) rigid.setLinearVelocity(rigid.getLinearVelocity() * std::exp(-body.damping * dt));
    if (body.angularDamping > 0)
        rigid.setAngularVelocity(rigid.getAngularVelocity() * std::exp(-body.angularDamping * dt));
    for (const Part* land : body.world->lands) land->body->land->buoy(body, dt);
}

// Under a strong pull, a light link of a chain would rock faster than the steps can follow. More inertia slows that,
// and changes nothing else that shows.
void steadyUnderJoints(BodyState& body, double dt) {
    double needed = 0;
    for (const Link* link : body.links)
        if (const JointState* joint = link->joint; joint && joint->type != JointType::Fixed)
            needed += joint->force *
                      (link->a == &body ? joint->endA() : joint->endB()).getOrigin().distance(body.center()) * dt * dt;
    Vector inertia = body.inertia;
    inertia.setMax(all(needed));
    body.rigid.setInvInertiaDiagLocal(all(1) / inertia);
    body.rigid.updateInertiaTensor();
}

// Forces and masses at the ends of their ranges can overflow. Such a body stops, so that nothing else is spoilt.
void integrate(BodyState& body, double dt) {
    btRigidBody& rigid = body.rigid;
    const auto sound = [](const Vector& v, double most) {
        return std::isfinite(v.length2()) ? limited(v, most) : zero;
    };
    rigid.setLinearVelocity(sound(rigid.getLinearVelocity(), maxSpeed));
    rigid.setAngularVelocity(sound(rigid.getAngularVelocity(), maxSpin));
    rigid.clearForces();
    Transform next;
    rigid.predictIntegratedTransform(dt, next);
    if (!std::isfinite(next.getOrigin().length2() + next.getBasis().determinant())) next = body.place * body.massFrame;
    next.getOrigin().setMin(all(physics::reach)), next.getOrigin().setMax(all(-physics::reach));
    rigid.setCenterOfMassTransform(next);
    body.follow();
}

void solveIsland(const WorldState& world, Scratch& lists, std::size_t number, Solver& solver) {
    const Scratch::Ends &from = lists.islandEnds[number], &to = lists.islandEnds[number + 1];
    const Island island{std::span(lists.bodies).subspan(from.bodies, to.bodies - from.bodies),
                        std::span(lists.pairs).subspan(from.pairs, to.pairs - from.pairs),
                        std::span(lists.links).subspan(from.links, to.links - from.links)};
    const double dt = world.clock.fixedStep();
    for (Link* link : island.links)
        if (link->joint) link->joint->setRows(dt);
    const auto isSteadied = [](const BodyState* body) { return !body->links.empty() && !body->fixedRotation; };
    for (BodyState* body : island.bodies) {
        applyForces(*body, dt);
        if (isSteadied(body)) steadyUnderJoints(*body, dt);
    }
    solver.solve(island, dt, world.iterations);
    parallelFor(island.bodies.size(), 256, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            BodyState& body = *island.bodies[i];
            Scratch::Motion& motion = lists.motions[from.bodies + i];
            motion.from = body.place;
            if (isSteadied(&body)) body.rigid.setInvInertiaDiagLocal(all(1) / body.inertia);
            integrate(body, dt);
            const double speed = body.rigid.getLinearVelocity().length();
            const double fastest = speed + body.rigid.getAngularVelocity().length() * body.extent;
            const bool rests = fastest < restSpeed * std::min(1.0, 4 * body.extent + 0.1);
            body.restTime = rests && body.maySleep && world.maySleep ? body.restTime + dt : 0;
            const double safe = std::max(body.thinnest / 2, std::min(contactMargin, body.extent / 4));
            motion.isFast = speed * dt > safe;
            motion.mayTunnel = fastest * dt + std::exchange(body.sunk, 0) > safe;
            motion.hasLeftBox = std::ranges::any_of(
                body.parts, [](const Part& part) { return !part.box.holds(part.bounds().grown(contactMargin)); });
        }
    });
}

void solveIslands(const WorldState& world, Scratch& lists) {
    lists.motions.resize(lists.bodies.size());
    const std::size_t count = lists.islandEnds.size() - 1;
    parallelFor(count, 1 + 64 * count / (1 + lists.bodies.size()), [&](std::size_t first, std::size_t end) {
        std::unique_ptr<Solver> solver;
        if (const std::lock_guard lock(lists.lending); !lists.solvers.empty())
            solver = std::move(lists.solvers.back()), lists.solvers.pop_back();
        if (!solver) solver = std::make_unique<Solver>();
        for (std::size_t i = first; i < end; ++i) solveIsland(world, lists, i, *solver);
        const std::lock_guard lock(lists.lending);
        lists.solvers.push_back(std::move(solver));
    });
}

void moveKinematic(BodyState& body, double dt) {
    body.stirs = body.rigid.getLinearVelocity() != zero || body.rigid.getAngularVelocity() != zero;
    if (body.stirs) integrate(body, dt), body.refit();
    body.isActive = body.stirs || body.destination || body.facing;
}

// Bodies that are continuous come last, since they are stopped by the others where those have arrived.
void settleBodies(Scratch& lists) {
    for (const bool continuous : {false, true})
        for (std::size_t i = 0; i < lists.bodies.size(); ++i) {
            const Scratch::Motion& motion = lists.motions[i];
            if (!(motion.mayTunnel || motion.hasLeftBox) || lists.bodies[i]->continuous != continuous) continue;
            if (motion.mayTunnel) stopTunnelling(*lists.bodies[i], motion.from, motion.isFast);
            lists.bodies[i]->refit();
        }
    for (std::size_t i = 1; i < lists.islandEnds.size(); ++i) {
        const std::span island(lists.bodies.data() + lists.islandEnds[i - 1].bodies,
                               lists.bodies.data() + lists.islandEnds[i].bodies);
        if (std::ranges::any_of(island, [](const BodyState* body) { return body->restTime < timeToSleep; })) continue;
        for (BodyState* body : island)
            body->isActive = false, body->rigid.setLinearVelocity(zero), body->rigid.setAngularVelocity(zero);
    }
}

void reportBeginnings(WorldState& world, const Scratch& lists) {
    const auto touches = [](const btManifoldPoint& point) { return point.m_distance1 < 1e-3; };
    for (Pair* pair : lists.collided)
        if (pair->isClose && !pair->isTouching &&
            (pair->points.empty() || pair->impulse > 0 || std::ranges::any_of(pair->points, touches)))
            report(*pair, Phase::Begin, world.contacts);
}

}  // namespace

void takeStep(WorldState& world) {
    if (!world.scratch) world.scratch = std::make_shared<Scratch>();
    Scratch& lists = *world.scratch;
    const double dt = world.clock.fixedStep();
    ++world.stepNumber;
    // Waking adds to the list of active bodies, so these loops count.
    const auto eachActive = [&](const auto& visit) {
        for (std::size_t i = 0; i < world.active.size(); ++i)
            if (BodyState& body = *world.active[i]; body.isActive) visit(body);
    };

    for (Part* land : world.lands) land->body->land->followEdits();
    eachActive([&](BodyState& body) {
        for (const Part* land : world.lands) land->body->land->unearth(body);
        if (body.stirs && !body.links.empty()) body.wakeNeighbours();
    });
    findPairs(world);
    collidePairs(world, lists);
    eachActive([&](BodyState& body) {
        if (body.vehicle) body.vehicle->setRows(dt);
    });
    findIslands(world, lists);
    if (world.hasSensors)
        eachActive([&](BodyState& body) { body.began = body.place, body.beganIn = world.stepNumber; });
    solveIslands(world, lists);
    eachActive([&](BodyState& body) {
        if (!body.isDynamic() && !body.walker) moveKinematic(body, dt);
    });
    settleBodies(lists);
    reportBeginnings(world, lists);
    eachActive([&](BodyState& body) {
        if (body.vehicle) body.vehicle->turnWheels(dt);
        if (body.walker) stepWalker(body, dt);
    });
    if (world.hasSensors) eachActive(senseCrossings);
    for (Link* link : lists.links)
        if (link->joint) link->joint->finishStep(dt);
    std::erase_if(world.active,
                  [](const std::shared_ptr<BodyState>& body) { return !(body->isListed = body->isActive); });
}

}  // namespace corsac::physics3d
