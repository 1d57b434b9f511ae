// Steps the same awake boxes in corsac::physics3d and in Bullet's own world with its defaults, and prints the rows of a
// table. Its arguments are the number of boxes and of steps.

#include <corsac/physics3d.hpp>

#include <btBulletDynamicsCommon.h>
#include <oneapi/tbb/task_arena.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <deque>

namespace {

using corsac::Vec3;

// Towers of eight stand apart, and each is an island. In a heap, each layer rests on four boxes of the one below.
std::vector<Vec3> placesOf(int count, bool isHeap) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count / 8.0)));
    std::vector<Vec3> places;
    for (int i = 0; i < count; ++i) {
        const int layer = i / (side * side), row = i / side % side;
        const double pitch = isHeap ? 1.2 : 2, shift = isHeap ? 0.6 * (layer % 2) : 0.02 * (i % 3);
        places.push_back({i % side * pitch + shift, 0.55 + 1.05 * layer, row * pitch + shift});
    }
    return places;
}

class BareWorld {
public:
    explicit BareWorld(const std::vector<Vec3>& places) {
        world_.setGravity({0, -9.81, 0});
        add(ground_, 0, {0, -1, 0});
        for (const Vec3& place : places) add(box_, 1, {place.x, place.y, place.z});
    }
    void step() { world_.stepSimulation(1.0 / 60, 0); }

private:
    void add(btBoxShape& shape, double mass, const btVector3& position) {
        btVector3 inertia(0, 0, 0);
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody& body = bodies_.emplace_back(mass, nullptr, &shape, inertia);
        body.setWorldTransform(btTransform(btQuaternion::getIdentity(), position));
        // Bullet multiplies the two, which gives the pair Corsac's default.
        body.setFriction(std::sqrt(0.5));
        if (mass > 0) body.setActivationState(DISABLE_DEACTIVATION);
        world_.addRigidBody(&body);
    }

    btBoxShape ground_{{500, 1, 500}}, box_{{0.5, 0.5, 0.5}};
    std::deque<btRigidBody> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

corsac::physics3d::World worldOf(const std::vector<Vec3>& places) {
    corsac::physics3d::World world({.sleep = false});
    world.body({.type = corsac::physics::BodyType::Static, .position = {0, -1, 0}, .box = Vec3{1000, 2, 1000}});
    for (const Vec3& place : places) world.body({.position = place, .box = Vec3{1, 1, 1}});
    return world;
}

double millisecondsOf(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

// The sides take turns, so that a busy machine slows them alike.
void compare(int count, int steps, bool isHeap) {
    const std::vector<Vec3> places = placesOf(count, isHeap);
    BareWorld bare(places);
    corsac::physics3d::World alone = worldOf(places), shared = worldOf(places);
    tbb::task_arena oneCore(1);
    double bareMs = 0, aloneMs = 0, sharedMs = 0;
    constexpr int turn = 10;
    const auto timed = [&](const auto& step) {
        return millisecondsOf([&] {
                   for (int i = 0; i < turn; ++i) step();
               }) /
               steps;
    };
    for (int done = 0; done < steps; done += turn) {
        bareMs += timed([&] { bare.step(); });
        oneCore.execute([&] { aloneMs += timed([&] { alone.step(1.0 / 60); }); });
        sharedMs += timed([&] { shared.step(1.0 / 60); });
    }
    const bool isSame = alone.bodies().back().position() == shared.bodies().back().position();
    std::printf(
        "%d boxes in %s | %.2f ms a step, %.2f times bare Bullet's %.2f (target 1.1); %.2f ms on %d cores, with "
        "%s result\n",
        count, isHeap ? "one heap" : "towers", aloneMs, aloneMs / bareMs, bareMs, sharedMs,
        tbb::this_task_arena::max_concurrency(), isSame ? "the same" : "ANOTHER");
}

}  // namespace

int main(int count, char** arguments) {
    const int boxes = count > 1 ? std::atoi(arguments[1]) : 2000, steps = count > 2 ? std::atoi(arguments[2]) : 120;
    for (const bool isHeap : {false, true}) compare(boxes, steps, isHeap);
}
