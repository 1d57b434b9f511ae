#include "terrain/worlds.hpp"

#include <gtest/gtest.h>

#include <set>

namespace corsac::terrain {
namespace {

// In a closed surface every edge is run along as often in one direction as in the other. A crack, a missing face, a
// face wound the wrong way and a vertex in the middle of an edge all break that.
int openEdges(const std::vector<Triangle>& triangles, const std::function<bool(const Point&)>& onRim = {}) {
    std::map<std::pair<Point, Point>, int> balance;
    for (const Triangle& triangle : triangles)
        for (int i = 0; i < 3; ++i) {
            const Point a = triangle[i], b = triangle[(i + 1) % 3];
            if (a != b) balance[std::minmax(a, b)] += a < b ? 1 : -1;
        }
    return static_cast<int>(std::ranges::count_if(balance, [&](const auto& edge) {
        return edge.second != 0 && !(onRim && onRim(edge.first.first) && onRim(edge.first.second));
    }));
}

int openEdgesInside(const World& world, const Style& style, Key first, int groups) {
    const int length = first.side() * stepsPerBlock;
    return openEdges(surfaceOf(world, style, first, groups), [&](const Point& point) {
        return point.x == first.x * length || point.x == (first.x + groups) * length || point.z == first.z * length ||
               point.z == (first.z + groups) * length;
    });
}

TEST(Mesher, ClosesRandomBlocks) {
    const Options options = flatOptions(minHeight);
    for (int seed = 0; seed < 12; ++seed) {
        World world(options);
        scramble(world, 16, seed, std::array{1, 16, 48}[seed % 3]);
        const std::vector<Triangle> triangles = surfaceOf(world, Style(options, world), {}, 2);
        EXPECT_GT(triangles.size(), 1500U);
        EXPECT_EQ(openEdges(triangles), 0) << "seed " << seed;
    }
}

TEST(Mesher, ClosesGeneratedLandAtEveryLevel) {
    for (int seed = 0; seed < 12; ++seed) {
        const Options options{.seed = seed, .cliffs = 1, .caves = 1, .scale = 0.2, .slopes = seed % 4 != 3};
        const World world(options);
        EXPECT_EQ(openEdgesInside(world, Style(options, world), {-2, -1, seed % 3}, 3), 0) << "seed " << seed;
    }
}

TEST(Mesher, ClosesLandThatIsDugAndBuiltOn) {
    for (int seed = 0; seed < 6; ++seed) {
        const Options options{.seed = seed, .materials = {{"brick", {.smooth = false}}}};
        World world(options);
        math::Random random(seed);
        const double ground = *heightAt(world, 0, 0, maxHeight);
        for (int i = 0; i < 40; ++i) {
            const Vec3 at{random.number(-10, 10), ground + random.number(-6, 6), random.number(-10, 10)};
            const auto material = i % 3 ? std::nullopt : std::optional<MaterialId>(random.integer(0, 2));
            i % 2 ? editBall("", world, at, random.number(0.71, 4), material)
                  : editBox("", world, at, at + Vec3{2, random.number(0.1, 3), 1}, material);
        }
        for (const auto& [place, block] : world.edits()) ASSERT_TRUE(isOrdered(block));
        EXPECT_EQ(openEdgesInside(world, Style(options, world), {-2, -2, seed % 2}, 4), 0) << "seed " << seed;
    }
}

TEST(Mesher, JoinsTheEndsOfAWorldThatRepeats) {
    const Options options{.seed = 3, .caves = 1, .scale = 0.2, .size = 64};
    World world(options);
    editBall("", world, {0, *heightAt(world, 0, 0, maxHeight), 63}, 4, {});
    EXPECT_EQ(openEdgesInside(world, Style(options, world), {-2, -2}, 4), 0);
    EXPECT_EQ(world.block(-3, 130), Block(world.block(61, 2)));
}

TEST(Mesher, SeamsMakeAGroupASolidByItself) {
    const Options options = flatOptions(minHeight);
    World world(options);
    scramble(world, 24, 7, 8);
    const Key key{1, 1};
    const GroupMesh mesh = meshGroup(world, Style(options, world), key);
    std::vector<Triangle> triangles;
    for (const int section : {Walls, Floors}) addTriangles(mesh, key, section, triangles);
    EXPECT_GT(openEdges(triangles), 0);
    for (int side = 0; side < 4; ++side) addTriangles(mesh, key, FirstSeam + side, triangles);
    EXPECT_EQ(openEdges(triangles), 0);
}

TEST(Mesher, OrdersWallsObjectsFloorsFringesAndGrass) {
    Options options = flatOptions();
    options.generator = [](int, int) { return Sample{2, "grass"}; };
    options.water = 1;
    options.objects = {{.shape = Shape::Tree, .spacing = 4, .density = 1}};
    World world(options);
    editBox("", world, {2, -2, 2}, {4, 5, 4}, {});
    const GroupMesh mesh = meshGroup(world, Style(options, world), {});

    const auto kindsOf = [&](int section) {
        std::set<uint> kinds;
        for (std::uint32_t at = mesh.starts[section]; at < mesh.starts[section + 1]; ++at)
            kinds.insert(vertexAt(mesh, at).normal[3]);
        return kinds;
    };
    static_assert(Walls == 0 && Objects == 1 && Floors == 2 && Fringes == 3 && Grass == 4);
    EXPECT_TRUE(std::ranges::is_sorted(mesh.starts));
    EXPECT_EQ(kindsOf(Walls), std::set{terrainGround});
    EXPECT_EQ(kindsOf(Objects), std::set{terrainObject});
    EXPECT_EQ(kindsOf(Floors), std::set{terrainGround});
    EXPECT_EQ(kindsOf(Fringes), (std::set{terrainDab, terrainFringe}));
    EXPECT_EQ(kindsOf(Grass), std::set{terrainTuft});
    EXPECT_EQ(kindsOf(Water), std::set{terrainWater});
    EXPECT_EQ(mesh.count(Walls), 8U * 6);
    EXPECT_EQ(mesh.count(Floors), 64U * 6);
    EXPECT_EQ(mesh.count(Water), 4U * 6);
    EXPECT_TRUE(mesh.geometry->vertices.empty()) << "it keeps no floats";

    for (const auto& [section, upwards] : {std::pair{Walls, 0}, {Floors, 1}}) {
        std::vector<Triangle> triangles;
        addTriangles(mesh, {}, section, triangles);
        for (const auto& [a, b, c] : triangles)
            EXPECT_EQ(math::normalized(math::cross(b.inBlocks() - a.inBlocks(), c.inBlocks() - a.inBlocks())).y,
                      upwards);
    }
}

TEST(Mesher, LeavesOutOnlyDetailsThatHaveShrunkAway) {
    Options options{.trees = 1, .generator = [](int, int) { return Sample{2, "grass"}; }};
    const World world(options);
    const Style style(options, world);
    for (int x = 0; x < 12; ++x) {
        const GroupMesh mesh = meshGroup(world, style, {x * 5, 0});
        EXPECT_EQ(mesh.detailCount(0), mesh.count(Fringes) + mesh.count(Grass));
        for (const double distance : {20, 30, 50, 90, 200, 700})
            for (auto at = mesh.starts[Fringes] + mesh.detailCount(distance); at < mesh.starts[Water]; ++at) {
                const uint info = ~vertexAt(mesh, at).tile;
                ASSERT_LE((info & terrainReachMask) * terrainReachStep, distance);
            }
    }
}

TEST(Mesher, KeepsTreesInPlaceFromLevelToLevel) {
    Options options = flatOptions();
    options.objects = {{.shape = Shape::Tree, .on = {"rock"}}};
    const World world(options);
    const Style style(options, world);
    const auto dabsOf = [&](int level, int groups) {
        std::vector<Triangle> triangles;
        for (int i = 0; i < groups * groups; ++i) {
            const Key key{i % groups - groups, i / groups, level};
            addTriangles(meshGroup(world, style, key), key, Fringes, triangles);
        }
        return std::set(triangles.begin(), triangles.end());
    };
    const std::set<Triangle> fine = dabsOf(0, 4), middling = dabsOf(1, 2), coarse = dabsOf(2, 1);
    EXPECT_TRUE(std::ranges::includes(fine, middling));
    EXPECT_TRUE(std::ranges::includes(middling, coarse));
    EXPECT_GT(coarse.size(), 20U);
    EXPECT_GT(fine.size(), 10 * coarse.size());
}

}  // namespace
}  // namespace corsac::terrain
