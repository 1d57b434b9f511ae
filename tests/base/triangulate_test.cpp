#include "base/triangulate.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace corsac {
namespace {

using Polygon = std::vector<Vec2>;

double area(Vec2 a, Vec2 b, Vec2 c) { return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2; }

// n - 2 triangles that follow the outline and all turn its way tile it exactly.
void expectTiled(const Polygon& points) {
    double whole = 0, covered = 0;
    for (std::size_t i = 2; i < points.size(); ++i) whole += area(points[0], points[i - 1], points[i]);
    const auto indices = triangulate(points);
    ASSERT_EQ(indices.size(), 3 * (points.size() - 2));
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const double part = area(points.at(indices[i]), points.at(indices[i + 1]), points.at(indices[i + 2]));
        ASSERT_GE(part / whole, -1e-7);
        covered += part;
    }
    EXPECT_NEAR(covered, whole, 1e-9 * std::abs(whole));
}

void expectTiledFromAnyStart(Polygon points) {
    for (int side = 0; side < 2; ++side, std::ranges::reverse(points)) {
        for (std::size_t i = 0; i < points.size(); ++i, std::rotate(points.begin(), points.begin() + 1, points.end())) {
            expectTiled(points);
        }
    }
}

TEST(Triangulate, FansAConvexPolygon) {
    EXPECT_EQ(triangulate(Polygon{{0, 0}, {1, 0}, {1, 1}, {0, 1}}), (std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}));
    EXPECT_TRUE(triangulate(Polygon{{0, 0}, {1, 0}}).empty());
}

TEST(Triangulate, TakesRepeatsSpikesAndCollinearPoints) {
    expectTiledFromAnyStart({{0, 0},
                             {1, 0},
                             {2, 0},
                             {3, 0},
                             {3, 3},
                             {2, 3},
                             {2, 1},
                             {2, 1},
                             {1, 1},
                             {1, 2},
                             {1, 3},
                             {1, 5},
                             {1, 3},
                             {0, 3},
                             {0, 0}});
}

TEST(Triangulate, TakesOutlinesThatTouchThemselves) {
    expectTiledFromAnyStart({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}});
    expectTiledFromAnyStart({{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}});
    expectTiledFromAnyStart({{0, 0}, {4, 0}, {4, 3}, {3, 3}, {2, 0}, {1, 3}, {0, 3}});
}

TEST(Triangulate, TilesRandomSkylines) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        Polygon top, bottom;
        for (double x = 0; x < 6; ++x) {
            const double high = 1.0 + random() % 3, low = -1.0 * (random() % 3);
            top.insert(top.end(), {{x, high}, {x + 1, random() % 2 ? high : 1.0 + random() % 3}});
            bottom.insert(bottom.end(), {{x, low}, {x + 1, low}});
        }
        bottom.insert(bottom.end(), top.rbegin(), top.rend());
        std::rotate(bottom.begin(), bottom.begin() + round % 24, bottom.end());
        expectTiled(bottom);
        const double cosine = std::cos(round), sine = std::sin(round);
        for (Vec2& p : bottom) p = {p.x * cosine - p.y * sine + 7, p.x * sine + p.y * cosine};
        expectTiled(bottom);
    }
}

TEST(Triangulate, TilesALongSpiral) {
    Polygon outer, inner;
    for (int i = 0; i < 3000; ++i) {
        const double angle = i * 0.02;
        outer.push_back({(angle + 4) * std::cos(angle), (angle + 4) * std::sin(angle)});
        inner.push_back({(angle + 1) * std::cos(angle), (angle + 1) * std::sin(angle)});
    }
    outer.insert(outer.end(), inner.rbegin(), inner.rend());
    expectTiled(outer);
}

TEST(Triangulate, TilesALongComb) {
    Polygon comb{{4000, 0}, {0, 0}};
    for (int tooth = 0; tooth < 2000; ++tooth) {
        const double x = 2 * tooth, top = 600 + tooth % 7;
        comb.insert(comb.end(), {{x, 10}, {x, top}, {x + 1, top}, {x + 1, 10}});
    }
    expectTiled(comb);
}

TEST(Triangulate, TilesASheetWithManyHoles) {
    Polygon sheet{{0, 0}, {124, 0}, {124, 124}, {0, 124}};
    for (int row = 30; row > 0; --row) {
        const double y = 4 * row;
        sheet.push_back({0, y});
        for (int x = 2; x < 120; x += 4) sheet.insert(sheet.end(), {{x + 0.0, y}, {x + 1.0, y + 1}, {x + 2.0, y}});
        for (int x = 118; x > 0; x -= 4) sheet.insert(sheet.end(), {{x + 2.0, y}, {x + 1.0, y - 1}, {x + 0.0, y}});
        sheet.push_back({0, y});
    }
    expectTiled(sheet);
}

// Each hole is reached by a cut to one of its corners, which makes both copies of that corner convex.
TEST(Triangulate, TilesHolesWhoseCutsMeetAtTheirCorners) {
    std::mt19937 random(3);
    for (int round = 0; round < 100; ++round) {
        Polygon sheet{{0, 0}, {40, 0}, {40, 8}, {0, 8}, {0, 4}};
        for (double x = 2; x < 38; x += 6)
            sheet.insert(sheet.end(), {{x, 4}, {x + 1 + random() % 3, 5.0 + random() % 4}, {x + 4, 4}});
        for (double x = 32; x > 0; x -= 6)
            sheet.insert(sheet.end(), {{x + 4, 4}, {x + 1 + random() % 3, 3.0 - random() % 4}, {x, 4}});
        sheet.push_back({0, 4});
        expectTiledFromAnyStart(sheet);
    }
}

TEST(Triangulate, EndsOnAnyInput) {
    std::mt19937 random(2);
    const double odd[] = {NAN, INFINITY, 1e300, -1e300};
    for (int round = 0; round < 1000; ++round) {
        Polygon points(3 + random() % 30);
        for (Vec2& point : points) point = {1.0 * (random() % 5), 1.0 * (random() % 5)};
        if (round % 5 == 0) points[1].x = odd[random() % 4];
        const auto indices = triangulate(points);
        ASSERT_EQ(indices.size(), 3 * (points.size() - 2));
        ASSERT_LT(std::ranges::max(indices), points.size());
    }
}

}  // namespace
}  // namespace corsac
