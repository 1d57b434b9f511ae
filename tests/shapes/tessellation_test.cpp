#include "shapes/fill.hpp"
#include "shapes/stroke.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace corsac::shapes {

namespace {

using Points = std::vector<Vec2>;

// The total of opacity over the plane, which for good antialiasing is the shape's area.
double ink(const Tessellation& shape) {
    double total = 0;
    for (const auto& [p, solidCount] : shape.triangles)
        total += std::abs(cross(p[1] - p[0], p[2] - p[0])) / 2 * solidCount / 3;
    return total * shape.opacity;
}

// Overlapping triangles add up.
double opacityAt(const Tessellation& shape, Vec2 at) {
    double total = 0;
    for (const auto& [p, solidCount] : shape.triangles) {
        const double area = cross(p[1] - p[0], p[2] - p[0]);
        const double a = cross(p[1] - at, p[2] - at) / area, b = cross(p[2] - at, p[0] - at) / area;
        if (a > 0 && b > 0 && a + b < 1) total += solidCount == 3 ? 1 : solidCount == 2 ? a + b : a;
    }
    return total * shape.opacity;
}

double distanceTo(const Points& line, Vec2 at) {
    double nearest = INFINITY;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Vec2 edge = line[i] - line[i - 1], from = at - line[i - 1];
        const Vec2 gap = from - edge * std::clamp(dot(from, edge) / std::max(dot(edge, edge), 1e-30), 0.0, 1.0);
        nearest = std::min(nearest, std::sqrt(dot(gap, gap)));
    }
    return nearest;
}

double strokeInk(const Points& points, const LineOptions& options, double pixel = 1) {
    return ink(Stroker().stroke(points, options, pixel));
}

}  // namespace

TEST(Stroke, CapsAddTheirArea) {
    const Points line = {{0, 0}, {60, 80}};
    EXPECT_NEAR(strokeInk(line, {.width = 10}), 1000, 1);
    EXPECT_NEAR(strokeInk(line, {.width = 10, .cap = Cap::Square}), 1100, 1);
    EXPECT_NEAR(strokeInk(line, {.width = 10, .cap = Cap::Round}), 1000 + 25 * pi, 2);
}

TEST(Stroke, JoinsAddTheirAreaTurningEitherWay) {
    for (const double y : {50, -50}) {
        const Points bend = {{0, 0}, {50, 0}, {50, y}};
        EXPECT_NEAR(strokeInk(bend, {.width = 10}), 1000, 1);
        EXPECT_NEAR(strokeInk(bend, {.width = 10, .join = Join::Bevel}), 987.5, 2);
        EXPECT_NEAR(strokeInk(bend, {.width = 10, .join = Join::Round}), 975 + 25 * pi / 4, 1);
    }
}

TEST(Stroke, ClosesWithOrWithoutTheFirstPointRepeated) {
    EXPECT_NEAR(strokeInk({{0, 0}, {9, 0}, {9, 9}, {0, 9}}, {.width = 2, .closed = true}), 72, 0.01);
    EXPECT_NEAR(strokeInk({{0, 0}, {9, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}}, {.width = 2, .closed = true}), 72, 0.01);
}

TEST(Stroke, FadesWhenThinnerThanAPixel) {
    EXPECT_NEAR(strokeInk({{0, 0}, {100, 0}}, {.width = 0.25}), 25, 0.2);
    EXPECT_EQ(Stroker().stroke(Points{{0, 0}, {100, 0}}, {.width = 1}, 4).opacity, 0.25);
}

TEST(Stroke, ALonePointIsItsCap) {
    EXPECT_EQ(strokeInk({{5, 5}, {5, 5}}, {.width = 10}), 0);
    EXPECT_NEAR(strokeInk({{5, 5}}, {.width = 10, .cap = Cap::Square}), 100, 1);
    EXPECT_NEAR(strokeInk({{5, 5}, {5, 5}}, {.width = 10, .cap = Cap::Round}), 25 * pi, 2);
}

TEST(Stroke, ALongMiterBecomesABevel) {
    const Points spike = {{0, 0}, {100, 5}, {0, 10}};
    EXPECT_EQ(strokeInk(spike, {.width = 4}), strokeInk(spike, {.width = 4, .join = Join::Bevel}));
}

TEST(Stroke, DoesNotOverlapAtOrdinaryJoins) {
    Points line = {{0, 0}, {40, 5}, {50, 45}, {75, 0}};
    for (int i = 0; i <= 40; ++i) line.push_back({100 + 15 * std::sin(i * 0.07), 15 - 15 * std::cos(i * 0.07)});
    std::mt19937 random(2);
    std::uniform_real_distribution<double> x(-10, 125), y(-15, 60);
    Stroker stroker;
    for (const Join join : {Join::Miter, Join::Bevel, Join::Round}) {
        const Tessellation shape = stroker.stroke(line, {.width = 10, .join = join, .cap = Cap::Round}, 1);
        for (int i = 0; i < 2000; ++i) ASSERT_LE(opacityAt(shape, {x(random), y(random)}), 1 + 1e-9);
    }
}

TEST(Stroke, RoundLinesCoverWhatIsNearThemHoweverTheyTurn) {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> place(-6, 18);
    Stroker stroker;
    for (int round = 0; round < 200; ++round) {
        Points line(6);
        // A coarse grid makes repeats and reversals common.
        for (Vec2& point : line) point = {4.0 * (random() % 4), 4.0 * (random() % 4)};
        const Tessellation shape = stroker.stroke(line, {.width = 4, .join = Join::Round, .cap = Cap::Round}, 0.25);
        for (int i = 0; i < 60; ++i) {
            const Vec2 at{place(random), place(random)};
            const double distance = distanceTo(line, at), opacity = opacityAt(shape, at);
            ASSERT_TRUE(distance > 1.8 || opacity > 0.7) << round;
            ASSERT_TRUE(distance < 2.2 || opacity == 0) << round;
        }
    }
}

TEST(Fill, CoversConcavePolygonsOnceInEitherWinding) {
    std::mt19937 random(5);
    Filler filler;
    for (int round = 0; round < 200; ++round) {
        Points star(12);
        double area = 0;
        for (int i = 0; i < 12; ++i)
            star[i] = Vec2{std::cos(i * pi / 6), std::sin(i * pi / 6)} * (20.0 + random() % 60);
        for (int i = 0; i < 12; ++i) area += cross(star[i], star[(i + 1) % 12]) / 2;
        if (round % 2) std::ranges::reverse(star);
        ASSERT_NEAR(ink(filler.fill(star, 1)), area, 3) << round;
    }
}

TEST(Fill, FadesWhenThinnerThanAPixel) {
    EXPECT_NEAR(ink(Filler().fill(Points{{0, 0}, {100, 0}, {100, 0.25}, {0, 0.25}}, 1)), 25, 0.5);
}

TEST(Fill, KeepsAWholeFringeAlongASpike) {
    Filler filler;
    const Tessellation spike = filler.fill(Points{{0, 0}, {200, 0}, {0, 6}}, 1);
    EXPECT_NEAR(opacityAt(spike, {120, -0.25}), 0.25, 0.01);
    EXPECT_EQ(opacityAt(spike, {201, 0.001}), 0);
}

TEST(Fill, IgnoresRepeatsAndWhatHasNoArea) {
    EXPECT_NEAR(ink(Filler().fill(Points{{0, 0}, {0, 0}, {5, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 0}}, 1)), 100, 0.5);
    EXPECT_EQ(ink(Filler().fill(Points{{0, 0}, {5, 5}, {9, 9}}, 1)), 0);
    EXPECT_EQ(ink(Filler().fill({}, 1)), 0);
}

TEST(Fill, ConvexPolygonsOfAnySizeMayFollowEachOther) {
    Filler filler;
    for (const int count : {6, 3, 200, 4, 201, 5}) {
        Points points;
        for (int i = 0; i < count; ++i) points.push_back(math::fromAngle(math::tau * i / count, 100));
        EXPECT_NEAR(ink(filler.fill(points, 1)), count * 5000 * std::sin(math::tau / count), 2) << count;
    }
}

}  // namespace corsac::shapes
