#include <corsac/matrix.hpp>
#include <corsac/noise.hpp>
#include <corsac/random.hpp>
#include <corsac/vector.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include <limits>
#include <vector>

namespace corsac::math {

// tests/lua/tests/math/random.test.lua expects the same values.
// Worlds are made again from their seeds, so no bit of noise may change.
TEST(Noise, KeepsItsValuesNearAndFar) {
    Random random(5);
    std::uint64_t hash = 0;
    for (int i = 0; i < 2000; ++i) {
        const Noise noise({.seed = i, .octaves = 1 + i % 3});
        const double reach = std::ldexp(1.0, i % 70);
        const double x = random.number(-reach, reach), y = random.number(-reach, reach);
        hash = hash * 31 + std::bit_cast<std::uint64_t>(noise.at(x, y, i % 2 ? x / 3 : 0));
    }
    EXPECT_EQ(hash, 1950676358453476212ULL);
}

TEST(Random, GivesOneSequenceForEver) {
    Random random(42);
    EXPECT_EQ(random.number(), 0.08386297105988216);
    EXPECT_EQ(random.number(), 0.3789802506626686);
    for (const int expected : {10, 194, 477}) EXPECT_EQ(random.integer(1, 1000), expected);
    EXPECT_EQ(random.normal(), 1.6335590103818995);
    std::vector list = {1, 2, 3, 4, 5};
    random.shuffle(list);
    EXPECT_EQ(list, (std::vector{1, 2, 4, 5, 3}));
    EXPECT_EQ(random.pick(list), 5);
    EXPECT_EQ(Noise({.seed = 42, .octaves = 3}).at(0.5, 1.5, 2.5), 0.10677352547645567);
}

// A bare remainder would land in the first third of this range half of the time.
TEST(Random, HasNoBiasInAHugeRange) {
    constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min(), third = std::int64_t{1} << 62;
    Random random(1);
    int inFirstThird = 0;
    for (int i = 0; i < 9000; ++i) inFirstThird += random.integer(lowest, third - 1) < lowest + third ? 1 : 0;
    EXPECT_NEAR(inFirstThird, 3000, 200);
    EXPECT_NE(random.integer(lowest, ~lowest), random.integer(lowest, ~lowest));
}

TEST(Vector, HasOperators) {
    Vec2 a = {1, 2};
    a += 2 * a * Vec2{2, 1} - -a / 2;
    EXPECT_EQ(a, (Vec2{5.5, 7}));
    Vec3 b = {1, 2, 3};
    b -= (b + Vec3{1, 1, 1}) * 2 / Vec3{2, 2, 4};
    EXPECT_EQ(b, (Vec3{-1, -1, 1}));
}

TEST(Vector, MeasuresAndTurns) {
    const Vec2 v = {3, 4};
    EXPECT_EQ(length(v), 5);
    EXPECT_EQ(cross(v, {2, 1}), -5);
    EXPECT_EQ(normalized(Vec3{}), Vec3{});
    EXPECT_EQ(limited(v, 2.5), (Vec2{1.5, 2}));
    EXPECT_EQ(reflected(v, {0, -1}), (Vec2{3, -4}));
    EXPECT_EQ(lerp(v, {5, 0}, 0.25), (Vec2{3.5, 3}));
    EXPECT_EQ(moveTowards(v, {3, 0}, 1), (Vec2{3, 3}));
    EXPECT_LT(distance(rotated(v, pi / 2), {-4, 3}), 1e-12);
    EXPECT_LT(distance(fromAngle(angle(v), 5), v), 1e-12);
    EXPECT_LT(distance(rotated(Vec3{2, 3, 6}, pi / 2, {0, 0, 9}), {-3, 2, 6}), 1e-12);
    EXPECT_EQ(mat4::transformPoint(mat4::translate(1, 0, 0) * mat4::scale(2, 2, 2), {1, 1, 0}), (Vec3{3, 2, 0}));
}

TEST(Numbers, BlendAndWrap) {
    EXPECT_EQ(lerp(1e17, 0.1, 1), 0.1);
    EXPECT_EQ(remap(3, 2, 6, 100, 0), 75);
    EXPECT_EQ(smoothstep(0, 4, 1), 0.15625);
    EXPECT_EQ(moveTowards(0, -1, 2), -1);
    EXPECT_EQ(wrap(-1, 0, 8), 7);
    EXPECT_EQ(wrap(-1e-20, 0, 8), 0);
    EXPECT_NEAR(damp(damp(0, 1, 3, 0.25), 1, 3, 0.75), 1 - std::exp(-3), 1e-12);
    EXPECT_NEAR(lerpAngle(3, -3, 0.5), pi, 1e-12);
}

}  // namespace corsac::math
