#include <corsac/physics3d.hpp>
#include <corsac/terrain.hpp>

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <bit>

namespace corsac::physics3d {
namespace {

// A heap that is large enough for the workers to share, and small islands of every other kind round it.
std::uint64_t hashOfRun() {
    World world;
    world.terrain(terrain::Terrain({.seed = 3, .hills = 4, .mountains = 0, .water = std::nullopt, .workers = 1}));
    world.body({.type = BodyType::Kinematic, .position = {5, 39, 5}, .velocity = {0.1, 0, 0}, .box = Vec3{90, 2, 90}});
    for (int i = 0; i < 500; ++i) {
        const int layer = i / 100, row = i / 10 % 10;
        const double shift = 0.6 * (layer % 2);
        world.body({.position = {i % 10 * 1.2 + shift, 40.5 + layer, row * 1.2 + shift}, .box = Vec3{1, 1, 1}});
    }
    std::optional<Body> last;
    for (int i = 0; i < 150; ++i) {
        const Vec3 position{-30 + 0.5 * i, i % 2 ? 41.0 : 12.0, -9};
        const Body body = world.body({.position = position, .velocity = {0, -20, 1}, .capsule = Capsule{0.2, 1}});
        if (i % 10 < 6 && i % 2) world.joint({.type = JointType::Spring, .a = body, .b = last});
        if (i % 2) last = body;
    }
    world.character({.position = {-1, 41, 3}}).walk(3, 0);

    std::uint64_t hash = 0;
    const auto add = [&](double value) {
        hash = (hash ^ std::bit_cast<std::uint64_t>(value)) * 0x9e3779b97f4a7c15 + 1;
    };
    for (int step = 0; step < 40; ++step) {
        world.step(1.0 / 60);
        for (const Contact& contact : world.contacts()) add(double(contact.a.id())), add(contact.impulse);
    }
    for (const Body& body : world.bodies()) add(body.position().x), add(body.position().y), add(body.quaternion().z);
    return hash;
}

TEST(Physics3d, GivesOneHashAtAnyNumberOfWorkers) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 256);
    const std::uint64_t alone = tbb::task_arena(1).execute(hashOfRun);
    // These move every later allocation.
    std::vector<std::vector<char>> litter;
    for (const int workers : {2, 7}) {
        for (int i = 0; i < 2000; ++i) litter.emplace_back(16 + i * workers % 900);
        for (std::size_t i = 0; i < litter.size(); i += 3) litter[i] = {};
        EXPECT_EQ(tbb::task_arena(workers).execute(hashOfRun), alone) << workers;
    }
}

TEST(Physics3d, KeepsAGamesDataAndOutlivesItsWorldSafely) {
    Body crate;
    Joint hinge;
    EXPECT_TRUE(crate.isDestroyed());
    {
        World world;
        world.body({.type = BodyType::Static, .position = {0, -1, 0}, .box = Vec3{100, 2, 100}});
        crate = world.body({.position = {0, 5, 0}, .hull = Points{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {-1, 0, -1}}});
        crate.data() = 7;
        hinge = world.joint({.a = world.body({.position = {9, 9, 9}, .sphere = 1})});
        world.step(2);
        EXPECT_NEAR(crate.position().y, 0, 0.01);
        EXPECT_EQ(std::any_cast<int>(world.raycast({0, 9, 0}, {0, 0, 0})->body.data()), 7);
    }
    EXPECT_TRUE(crate.isDestroyed() && hinge.isDestroyed());
    EXPECT_THROW(crate.position(), std::exception);
    EXPECT_EQ(std::any_cast<int>(crate.data()), 7);
}

}  // namespace
}  // namespace corsac::physics3d
