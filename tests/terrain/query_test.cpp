#include "terrain/worlds.hpp"

#include <gtest/gtest.h>

namespace corsac::terrain {
namespace {

Vec3 randomDirection(math::Random& random) {
    return math::normalized(Vec3{random.normal(), random.normal(), random.normal()});
}

// Vertices where surfaces cross are rounded to a step, so a hit may be off by that much along its normal, and a ray
// that grazes such a vertex may differ altogether. Gives how many rays hit.
int compareWithBruteForce(const World& world, const std::vector<Triangle>& triangles, int seed, double ground) {
    math::Random random(seed);
    int hits = 0, disagreements = 0;
    for (int i = 0; i < 150; ++i) {
        const Vec3 origin{random.number(6, 10), ground + random.number(-6, 6), random.number(6, 10)};
        Vec3 direction = randomDirection(random);
        if (i % 10 == 0) direction = std::array<Vec3, 3>{{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}[i / 10 % 3];
        const std::optional<Hit> hit = raycast(world, origin, direction, 5.9);
        if (materialAt(world, origin)) {
            EXPECT_TRUE(hit && hit->distance == 0);
            continue;
        }
        const Crossed crossed = firstCrossed(triangles, origin, direction);
        hits += hit.has_value();
        disagreements +=
            hit ? !(std::abs((hit->distance - crossed.distance) * math::dot(direction, hit->normal)) < 0.03 &&
                    math::dot(crossed.normal, hit->normal) > 0.9)
                : crossed.distance < 5.9;
    }
    EXPECT_LE(disagreements, 1) << "seed " << seed;
    return hits;
}

TEST(Raycast, AgreesWithBruteForceOnRandomBlocks) {
    const Options options = flatOptions(minHeight);
    for (int seed = 0; seed < 3; ++seed) {
        World world(options);
        scramble(world, 16, seed, seed == 0 ? 1 : 24);
        EXPECT_GT(compareWithBruteForce(world, surfaceOf(world, Style(options, world), {}, 2), seed, 0), 50);
    }
}

TEST(Raycast, AgreesWithBruteForceOnGeneratedLand) {
    for (int seed = 0; seed < 4; ++seed) {
        const Options options{.seed = seed, .caves = 1, .scale = 0.2};
        World world(options);
        const double ground = *heightAt(world, 8, 8, maxHeight);
        editBall("", world, {8, ground - 2, 8}, 3.5, {});
        EXPECT_GT(compareWithBruteForce(world, surfaceOf(world, Style(options, world), {}, 2), seed, ground), 20);
    }
}

TEST(HeightAt, AsksTheGeneratorOnlyOnceForAWideField) {
    int asked = 0;
    const World world(Options{.generator = [&](int x, int z) {
        ++asked;
        return Sample{.height = x - 2.0 * z};
    }});
    for (int frame = 0; frame < 2; ++frame) {
        asked = 0;
        for (int x = -60; x < 60; ++x)
            for (int z = -60; z < 60; ++z) ASSERT_EQ(heightAt(world, x + 0.5, z + 0.5, maxHeight), x - 2.0 * z - 0.5);
        EXPECT_LE(asked, frame == 0 ? 120 * 120 * 5 / 4 : 0);
    }
}

TEST(GridCache, KeepsWhatItHasAsItGrows) {
    GridCache<int> cache(1 << 16);
    int made = 0;
    for (int frame = 0; frame < 2; ++frame)
        for (int i = -10'000; i < 10'000; ++i) ASSERT_EQ(cache.at(i / 99, i % 99, [&] { return ++made, i; }), i);
    EXPECT_EQ(made, 20'000);
}

TEST(GridCache, KeepsMostOfALoopThatIsALittleTooLong) {
    GridCache<int> cache(1024);
    int made = 0;
    for (int frame = 0; frame < 10; ++frame) {
        made = 0;
        for (int i = -550; i < 550; ++i) ASSERT_EQ(cache.at(i / 30, i % 30, [&] { return ++made, i; }), i);
        EXPECT_GE(made, 1100 - 1024);
    }
    EXPECT_LT(made, 300);
}

TEST(Raycast, AgreesWithHeightAtFarFromTheOrigin) {
    const World world(Options{.seed = 5});
    math::Random random(1);
    for (int i = 0; i < 100; ++i) {
        const double x = 9e8 + random.number(0, 40), z = -9e8 + random.number(0, 40);
        EXPECT_NEAR(raycast(world, {x, 400, z}, {0, -1, 0}, 1000).value().position.y, *heightAt(world, x, z, 400),
                    1e-6);
    }
}

class Moving : public testing::TestWithParam<BodyShape> {
protected:
    // Land whose height depends on x alone.
    static Options rampOptions(double (*height)(int)) {
        Options options = flatOptions();
        options.generator = [=](int x, int) { return Sample{height(x), "rock"}; };
        return options;
    }
    void wall(const Vec3& from, const Vec3& to) { editBox("", world, from, to, 0); }
    // In frames, with gravity.
    Movement walk(const World& in, Vec3 position, Vec2 way, int frames) {
        Movement last{position};
        for (int i = 0; i < frames; ++i) last = move(in, last.position, {way.x / frames, -0.05, way.y / frames}, body);
        return last;
    }

    World world{flatOptions()};
    Body body{.shape = GetParam()};
};

TEST_P(Moving, LandsAndBumpsItsHeadAtAnySpeed) {
    wall({-2, 40, -2}, {2, 40.0625, 2});
    const Movement down = move(world, {0, 500, 0}, {0, -9000, 0}, body), up = move(world, {}, {0, 9000, 0}, body);
    EXPECT_NEAR(down.position.y, 40.0625, 1e-9);
    EXPECT_TRUE(down.grounded);
    EXPECT_NEAR(up.position.y, 40 - body.height, 1e-9);
    EXPECT_TRUE(up.hitCeiling && !up.grounded);
}

TEST_P(Moving, SlidesAlongAWallAtAnySpeed) {
    wall({10, 0, -5}, {11, 3, 600});
    const Movement moved = move(world, {9.5, 0, 0.5}, {900, 0, 500}, body);
    EXPECT_NEAR(moved.position.x, 10 - body.radius, 0.002);
    EXPECT_NEAR(moved.position.z, 500.5, 0.1);
    EXPECT_TRUE(moved.hitWall && moved.grounded);
}

TEST_P(Moving, StopsInACornerAndBetweenBlocksThatOnlyTouch) {
    wall({2, 0, -3}, {3, 3, 2});
    wall({-3, 0, 2}, {2, 3, 3});
    const Vec3 at = move(world, {0.3, 0, 0}, {50, 0, 50}, body).position;
    EXPECT_NEAR(at.x, 2 - body.radius, 0.002);
    EXPECT_NEAR(at.z, 2 - body.radius, 0.002);
}

TEST_P(Moving, StepsUpLowLedgesOnly) {
    wall({2, 0, -3}, {9, 0.5, 3});
    wall({5, 0, -3}, {9, 1.25, 3});
    const Movement moved = walk(world, {}, {8, 0}, 80);
    EXPECT_NEAR(moved.position.x, 5 - body.radius, 0.002);
    EXPECT_NEAR(moved.position.y, 0.5, 1e-9);
    body.step = 0.8;
    EXPECT_NEAR(walk(world, {}, {8, 0}, 80).position.y, 1.25, 1e-9);
}

TEST_P(Moving, DoesNotFitUnderALowRoof) {
    wall({2, 1.9, -3}, {4, 3, 3});
    wall({4, 1.25, -3}, {6, 3, 3});
    EXPECT_NEAR(walk(world, {}, {8, 0}, 80).position.x, 4 - body.radius, 0.002);
}

TEST_P(Moving, WalksGentleSlopesWithoutLeavingTheGround) {
    const World hill(rampOptions([](int x) { return 10.0 - std::min(std::abs(x - 10), 10); }));
    Movement moved{{-2, 0, 0.5}};
    for (int i = 0; i < 120; ++i) {
        moved = move(hill, moved.position, {0.2, -0.01, 0}, body);
        ASSERT_TRUE(moved.grounded && !moved.hitWall) << "at " << moved.position.x;
    }
    EXPECT_NEAR(moved.position.x, 22, 1e-6);
    EXPECT_EQ(walk(hill, move(hill, {5, 9, 0}, {0, -9, 0}, body).position, {}, 50).position.x, 5)
        << "it does not creep";
}

TEST_P(Moving, SlidesDownSteepSlopesAndCannotClimbThem) {
    const World cliff(rampOptions([](int x) { return 2.0 * std::clamp(x, 0, 50); }));
    EXPECT_LT(walk(cliff, {-2, 0, 0.5}, {10, 3}, 100).position.y, 0.01);
    EXPECT_NEAR(walk(cliff, {-2, 0, 0.5}, {10, 3}, 100).position.z, 3.5, 0.05);
    const Movement slid = move(cliff, {10, 22, 0.5}, {0, -5, 0}, body);
    EXPECT_LT(slid.position.x, 9);
    EXPECT_FALSE(slid.grounded);
    EXPECT_TRUE(move(cliff, {10, 22, 0.5}, {0, -60, 0}, body).grounded);
}

TEST_P(Moving, LeavesGroundThatItStartsIn) {
    EXPECT_EQ(move(world, {0.5, -20, 0.5}, {}, body).position, (Vec3{0.5, 0, 0.5}));
    wall({1, 0, -3}, {2, 30, 3});
    const Vec3 nudged = move(world, {0.8, 0, 0.5}, {}, body).position;
    EXPECT_EQ(nudged.y, 0);
    EXPECT_LE(nudged.x, 1 - body.radius);
}

TEST_P(Moving, NeverEndsInsideRandomBlocks) {
    scramble(world, 16, 3, 8);
    math::Random random(4);
    body.radius = 0.2, body.height = 0.6;
    Vec3 at{8, 8, 8};
    int blocked = 0;
    for (int i = 0; i < 1500; ++i) {
        const Movement moved = move(world, at, randomDirection(random) * random.number(0, 3) - Vec3{0, 0.5, 0}, body);
        blocked += moved.hitWall;
        at = moved.position;
        for (int probe = 0; probe < 8; ++probe)
            ASSERT_FALSE(materialAt(world, at + Vec3{0, 0.3, 0} + randomDirection(random) * 0.199)) << "move " << i;
        if (std::max(std::abs(at.x - 8), std::abs(at.z - 8)) > 7 || at.y < -8) at = {8, 8, 8};
    }
    EXPECT_GT(blocked, 300);
}

INSTANTIATE_TEST_SUITE_P(Shapes, Moving, testing::Values(BodyShape::Capsule, BodyShape::Box));

}  // namespace
}  // namespace corsac::terrain
