#include "support/expect.hpp"

#include <corsac/assets.hpp>
#include <corsac/draw.hpp>

#include <cmath>

namespace {

using namespace corsac;

// Looks down on 16 units of ground, at four pixels to the unit, with -Z at the top.
const Camera above{.position = {0, 10, 0}, .up = {0, 0, -1}, .orthoHeight = 16};

class World : public testing::Test {
protected:
    template <class Body>
    void render(const Body& body) {
        draw.beginFrame();
        draw.setClearColor(0, 0, 0);
        draw.setCamera(above);
        body();
        draw.endFrame();
        pixels = draw.capturePixels().value_or(Pixels{});
    }

    int redAt(int column, int row) const { return pixels.rgba.at(std::size_t{4} * (64 * row + column)); }

    Draw draw{{.width = 64, .height = 64}};
    Assets assets{draw};
    Pixels pixels;
};

TEST_F(World, ASpotLightEndsAtItsAngleAndCastsShadows) {
    const Light spot{.dir = Vec3{0, -1, 0},
                     .pos = Vec3{0, 4, 0},
                     .radius = 1e6,
                     .shadows = ShadowOptions{},
                     .angle = pi / 4,
                     .softness = 0};
    for (const bool listed : {true, false}) {
        render([&] {
            draw.setLighting({.ambient = {0, 0, 0}, .lights = listed ? std::vector{spot} : std::vector<Light>{}});
            if (!listed) draw.spotLight(0, 4, 0, 0, -1, 0, 1e6, pi / 4, 1, {.shadows = ShadowOptions{}, .softness = 0});
            draw.plane(-1, 2, 0, 0.5, 1);
            draw.plane(0, 0, 0, 16, 16);
        });
        EXPECT_NEAR(redAt(47, 32), 255 * 4 / std::hypot(4, 3.875, 0.125), 1);
        EXPECT_EQ(redAt(48, 32), 0);
        EXPECT_EQ(redAt(24, 32), 0);
    }
}

TEST_F(World, TheSunCastsShadowsOfWhatCameBeforeTheCastersEnded) {
    const ShadowOptions options{.distance = 16, .cascades = 2, .split = 0, .size = 256};
    render([&] {
        draw.setLighting({.ambient = {0, 0, 0}, .lights = {{.dir = Vec3{0.6, -0.8, 0}, .shadows = options}}});
        draw.plane(-3, 4, -4, 2, 2);
        EXPECT_TRUE(failsWith("cascade 2", [&] { draw.endShadowCasters(std::array{1}); }));
        draw.endShadowCasters();
        draw.plane(-3, 4, 4, 2, 2);
        draw.plane(0, 0, 0, 16, 16);
    });
    EXPECT_EQ(redAt(32, 16), 0);
    EXPECT_NEAR(redAt(32, 48), 204, 1);
    EXPECT_EQ(draw.shadowRecords(), 1);
    EXPECT_NEAR(draw.shadowSplits()[0], 8.05, 1e-9);
    EXPECT_EQ(draw.shadows().value_or(ShadowOptions{}).size, 256);
}

TEST_F(World, EachViewHasItsOwnPointLights) {
    render([&] {
        draw.setLighting({.ambient = {0, 0, 0}});
        for (const int player : {1, 2}) {
            draw.beginView({.viewport = draw.split(player, 2)});
            draw.plane(0, 0, 0, 32, 16);
            draw.pointLight(0.25, 2, 0.25, 4, player);
        }
    });
    EXPECT_NEAR(redAt(32, 16), 64, 1);
    EXPECT_NEAR(redAt(32, 48), 128, 1);
}

TEST_F(World, InstancesAreCulledAndShareADrawCallWithRanges) {
    const Mesh plane = assets.plane();
    const std::array<Instance, 3> copies{{{.x = -4, .r = 50}, {.x = 4, .sx = 3, .r = 100}, {.x = 40}}};
    render([&] {
        draw.instances(plane, copies, 0, 0, -4);
        draw.meshRange(plane, 0, 6, 0, 0, 4, 2);
    });
    EXPECT_EQ(redAt(16, 16), 50);
    EXPECT_EQ(redAt(53, 16), 100);
    EXPECT_EQ(redAt(32, 48), 255);
    EXPECT_EQ(draw.stats().visibleInstances, 3);
    EXPECT_EQ(draw.stats().drawCalls, 1);
}

TEST_F(World, AMeshGivesItsRoomBackWithItsLastCopy) {
    const std::array<float, 24> vertices{-8, 0, -8, 0, 1, 0, 0, 0, 8, 0, -8, 0, 1, 0, 0, 0, 0, 0, 8, 0, 1, 0, 0, 0};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    const std::array<std::uint8_t, 12> colors{80, 0, 0, 255, 80, 0, 0, 255, 80, 0, 0, 255};
    {
        Mesh mesh(vertices, indices);
        mesh.setColors(colors);
        render([&] { draw.mesh(mesh); });
        EXPECT_EQ(redAt(32, 32), 80);
        EXPECT_EQ(draw.stats().meshBytes, 3 * (16 + 4 + 4));
    }
    EXPECT_EQ(draw.stats().meshBytes, 0);
}

TEST_F(World, ProjectAndPickRayKeepTheirPrecisionFarFromTheOrigin) {
    constexpr double far = 1e9;
    draw.setCamera({.position = {far, 0, 10}, .target = {far, 0, 0}, .fov = pi / 2});
    const Projection shown = draw.project(far + 0.01, 5, 0);
    EXPECT_NEAR(shown.x, 32.032, 1e-5);
    EXPECT_NEAR(shown.y, 48, 1e-9);
    EXPECT_NEAR(shown.depth, 10, 1e-9);
    EXPECT_TRUE(shown.visible);
    const Ray ray = draw.pickRay(64, 32);
    EXPECT_EQ(ray.origin.x, far);
    EXPECT_NEAR(ray.direction.x, std::sqrt(0.5), 1e-9);
    EXPECT_NEAR(ray.direction.z, -std::sqrt(0.5), 1e-9);
}

}  // namespace
