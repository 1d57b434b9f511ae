#include "terrain/ranges.hpp"
#include "terrain/worlds.hpp"

#include <gtest/gtest.h>

namespace corsac::terrain {
namespace {

struct Streamed {
    explicit Streamed(const Options& options) : land(std::make_shared<Land>(options)), streamer(land, options) {}

    std::span<const Shown> settle(Vec2 eye) {
        streamer.tick();
        streamer.focus(eye, INFINITY, false);
        return streamer.shown();
    }
    std::vector<Range> rangesFrom(const Vec3& eye, double radius = 0) {
        std::vector<Range> ranges;
        listRanges(settle({eye.x, eye.z}), {.eye = eye, .radius = radius, .detail = style.detail}, ranges);
        return ranges;
    }
    Stats stats() const {
        Stats stats;
        streamer.addStats(stats);
        return stats;
    }

    std::shared_ptr<Land> land;
    World& world = land->world;
    const Style& style = land->style;
    Streamer streamer;
};

int coverOf(std::span<const Shown> groups, int x, int z) {
    return static_cast<int>(std::ranges::count_if(groups, [&](const Shown& group) {
        return floorDiv(x, group.key.side()) == group.key.x && floorDiv(z, group.key.side()) == group.key.z;
    }));
}

TEST(Streaming, ShowsNoHolesAtFirstOrAfterAJump) {
    Streamed land({.distance = 200, .detail = 16, .workers = 1, .uploadBytes = 1});
    for (const int x : {0, 150, 5000}) {
        land.streamer.tick();
        land.streamer.focus({double(x), 0}, -1, true);
        land.streamer.fillHoles({double(x), 0});
        for (int along = -140; along <= 140; along += 20) {
            EXPECT_EQ(coverOf(land.streamer.shown(), x + along, 0), 1) << x << " " << along;
            EXPECT_EQ(coverOf(land.streamer.shown(), x, along), 1) << x << " " << along;
        }
    }
    EXPECT_EQ(land.streamer.focus({5000, 0}, -1, true), 1);
}

TEST(Streaming, CoversTheGroundOnceWhileItLoadsAndAfter) {
    Streamed land({.distance = 100, .detail = 16, .workers = 1, .uploadBytes = 40000});
    double progress = 0;
    for (int frame = 0; progress < 1; ++frame) {
        land.streamer.tick();
        const double next = land.streamer.focus({3, -5}, -1, true);
        EXPECT_GE(next, progress);
        progress = next;
        std::uint64_t uploaded = 0, last = 0;
        for (const auto& geometry : land.streamer.takeArrivals())
            uploaded += last = 20 * std::size_t{geometry->vertexCount} + 4 * geometry->indices.size();
        EXPECT_LT(uploaded - last, 40000U) << "only the last group of a frame may pass the budget";
        const std::span<const Shown> shown = land.streamer.shown();
        for (int i = 0; i < 100 && (uploaded || progress == 1); ++i) {
            const int cover = coverOf(shown, i % 10 * 14 - 60, i / 10 * 14 - 68);
            ASSERT_TRUE(cover == 1 || (cover == 0 && progress < 1));
        }
    }
}

TEST(Streaming, LeavesBehindAWorkerWhoseGeneratorDoesNotReturn) {
    const auto entered = std::make_shared<std::atomic<bool>>(), gate = std::make_shared<std::atomic<bool>>();
    const auto blocked = [entered, gate](int, int) {
        *entered = true;
        while (!*gate) std::this_thread::yield();
        return Sample{};
    };
    std::weak_ptr<Land> land;
    {
        Streamed streamed({.generator = IsolatedGenerator{blocked}, .distance = 16, .workers = 1});
        land = streamed.land;
        streamed.streamer.focus({}, -1, false);
        while (!*entered) std::this_thread::yield();
    }
    EXPECT_FALSE(land.expired()) << "the worker still needs it";
    *gate = true;
    while (!land.expired()) std::this_thread::yield();
}

TEST(Streaming, ShowsTheFinestGroundWhereItWaited) {
    Streamed land({.distance = 300, .detail = 32, .workers = 1});
    land.streamer.focus({100, 100}, 4, true);
    const auto isUnderfoot = [](const Shown& group) { return group.key == Key{12, 12, 0}; };
    EXPECT_TRUE(std::ranges::any_of(land.streamer.shown(), isUnderfoot));
}

TEST(Streaming, DrawsFewerTrianglesWithDistance) {
    Streamed land({.trees = 1,
                   .generator =
                       [](int, int) {
                           return Sample{2, "grass"};
                       },
                   .distance = 256,
                   .detail = 32});
    std::array<double, 6> triangles{}, areas{};
    for (const Range& range : land.rangesFrom({0, 4, 0})) {
        const int ring = static_cast<int>(std::log2(std::max(range.group->distance, 4.0) / 4));
        if (ring >= 6 || range.kind == Range::Kind::Seam) continue;
        triangles[ring] += range.count / 3.0;
        if (range.kind == Range::Kind::Solid) areas[ring] += std::pow(range.group->key.side(), 2);
    }
    for (int ring = 2; ring < 6; ++ring)
        EXPECT_LT(triangles[ring] / areas[ring], triangles[ring - 1] / areas[ring - 1]);
    EXPECT_LT(triangles[5] / areas[5], 0.1 * triangles[0] / areas[0]);
}

TEST(Streaming, DropsFloorsOnlyWhereNoneFacesTheEye) {
    Options options = flatOptions();
    options.generator = [](int x, int z) {
        return Sample{(x > 30 ? 20 : 0) + 3 * std::sin(x / 23.0) * std::cos(z / 31.0)};
    };
    options.objects = {{.shape = Shape::Rock, .on = {"grass"}, .spacing = 8, .density = 1, .distance = 400}};
    options.distance = 200, options.detail = 32;
    Streamed land(options);
    int dropped = 0;
    for (const auto& [y, radius] : {std::pair{-8.0, 0.0}, {6, 0}, {6, 300}, {60, 300}, {400, 0}})
        for (const Range& range : land.rangesFrom({0, y, 0}, radius)) {
            const GroupMesh& mesh = *range.group->mesh;
            if (range.kind != Range::Kind::Solid || range.count == mesh.starts[Fringes]) continue;
            ++dropped;
            EXPECT_EQ(range.count, mesh.starts[Floors]);
            std::vector<Triangle> floors;
            addTriangles(mesh, range.group->key, Floors, floors);
            const auto seen = [&, y = y, radius = radius](const Point& point) {
                const Vec3 at = point.inBlocks();
                return at - Vec3{0, y + (radius ? (at.x * at.x + at.z * at.z) / (2 * radius) : 0), 0};
            };
            for (const auto& [a, b, c] : floors)
                ASSERT_GE(math::dot(math::cross(seen(b) - seen(a), seen(c) - seen(a)), seen(a)), 0);
        }
    EXPECT_GT(dropped, 20);
}

TEST(Streaming, CullsWhatIsBehindTheHorizonButNotATowerThere) {
    Options options = flatOptions();
    options.distance = 400, options.detail = 32;
    Streamed land(options);
    editBox("", land.world, {300, 0, 0}, {301, 120, 1}, 0);
    const double horizon = std::sqrt(2 * 500 * 2);
    int towers = 0;
    double furthest = 0;
    for (const Range& range : land.rangesFrom({0, 2, 0}, 500))
        if (range.group->mesh->floorHeights.high > 100)
            ++towers;
        else if (range.group->mesh->count(Walls) == 0)
            furthest = std::max(furthest, range.group->distance);
    EXPECT_GT(towers, 0);
    EXPECT_NEAR(furthest, horizon, 16);
}

TEST(Streaming, LeavesNoGapBetweenLevels) {
    Streamed land({.seed = 4,
                   .mountains = 0,
                   .cliffs = 1,
                   .caves = 1,
                   .scale = 0.1,
                   .water = std::nullopt,
                   .objects = std::vector<Object>{},
                   .distance = 40,
                   .detail = 16});
    // The finest groups end at 16.
    const Vec3 eye{-0.3, 100, -0.4};
    std::vector<Triangle> surface, seams;
    for (const Range& range : land.rangesFrom(eye))
        for (int section = 0; section < sectionCount; ++section) {
            const auto& [key, mesh, distance, sides] = *range.group;
            if (std::min(key.x, key.z) >= 0 && key.level < 2 && range.kind != Range::Kind::Details &&
                mesh->starts[section] >= range.first && mesh->starts[section + 1] <= range.first + range.count)
                addTriangles(*mesh, key, section, section >= FirstSeam ? seams : surface);
        }
    int savedBySeams = 0;
    for (int i = 0; i < 120; ++i) {
        const Vec3 rim{i % 2 ? 15.99 : 0.5 + i / 8.0, 0, i % 2 ? 0.5 + i / 8.0 : 15.99};
        const Vec3 way = math::normalized(rim + Vec3{0, *heightAt(land.world, rim.x, rim.z, maxHeight) + 0.1, 0} - eye);
        // Through a gap a ray would meet nothing, or the inside of the land.
        const Crossed ground = firstCrossed(surface, eye, way), seam = firstCrossed(seams, eye, way);
        ASSERT_LT(math::dot(seam.distance < ground.distance ? seam.normal : ground.normal, way), 0) << "ray " << i;
        savedBySeams += math::dot(ground.normal, way) >= 0;
    }
    EXPECT_GT(savedBySeams, 0);
}

TEST(Streaming, RemeshesOnlyTheGroupsThatAnEditTouches) {
    Options options = flatOptions();
    options.distance = options.detail = 32;
    Streamed land(options);
    while (land.settle({}), land.stats().pending) std::this_thread::yield();
    for (const auto& [x, z, groups] : {std::array{3, 3, 1}, {7, 3, 2}, {-8, 7, 4}}) {
        const std::uint64_t before = land.stats().meshedGroups;
        land.world.set(x, z, Block{});
        land.streamer.focus({}, -1, true);
        land.streamer.shown();
        EXPECT_EQ(land.stats().meshedGroups - before, std::uint64_t(groups));
    }
}

TEST(Streaming, KeepsOnlyWhatIsNearItsCameras) {
    Options options = flatOptions();
    options.distance = 40, options.detail = 16;
    Streamed land(options);
    const auto frames = [&](int count, std::initializer_list<double> cameras) {
        for (int frame = 0; frame < count; ++frame) {
            land.streamer.tick();
            for (const double x : cameras) land.streamer.focus({x, 0}, INFINITY, true);
        }
        return land.stats().groups + land.stats().pending;
    };
    const int one = frames(20, {0});
    EXPECT_EQ(frames(20, {0, 6400}), 2 * one);
    for (int step = 0; step < 20; ++step) frames(1, {64.0 * step});
    EXPECT_EQ(frames(20, {-6400}), one);
}

TEST(Streaming, MakesTheSameMeshesWithAnyNumberOfWorkers) {
    const auto indicesWith = [](int workers) {
        Streamed land({.seed = 7, .distance = 80, .detail = 24, .workers = workers});
        std::vector<std::uint32_t> all;
        for (const Shown& group : land.settle({40, 9})) {
            const draw::Geometry& geometry = *group.mesh->geometry;
            all.insert(all.end(), geometry.indices.begin(), geometry.indices.end());
            all.insert(all.end(), geometry.colors.begin(), geometry.colors.end());
        }
        return all;
    };
    EXPECT_TRUE(indicesWith(1) == indicesWith(8));
}

}  // namespace
}  // namespace corsac::terrain
