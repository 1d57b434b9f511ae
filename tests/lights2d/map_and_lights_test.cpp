#include <corsac/assets.hpp>
#include <corsac/draw.hpp>
#include <corsac/error.hpp>
#include <corsac/lights2d.hpp>
#include <corsac/tilemap.hpp>

#include <gtest/gtest.h>

using namespace corsac;

TEST(MapAndLights, WorkFromCpp) {
    Draw draw({.width = 64, .height = 64});
    Assets assets(draw);
    Tilemap map = assets.tilemap("examples/platformer/levels/1-moss.tmx", {.filter = Filter::Nearest});
    EXPECT_EQ(map.info().properties["name"].string(), "The Mossy Halls");
    const tilemap::Object start = map.object({.type = "start"}).value();

    physics2d::World world({.gravity = Vec2{0, 700}, .meter = 16});
    map.addColliders(world, {{.layers = {"ground"}}});
    EXPECT_NEAR(world.raycast({start.x, start.y}, {start.x, 999}).value().point.y, 208, 1e-6);

    Lights2D lights({.ambient = {0, 0, 0}});
    lights.addMap(map, {.layers = {"ground"}});
    draw.beginFrame();
    draw.setOrtho({.yDown = true});
    draw.translate2D(32 - start.x, 16 - start.y);
    draw.tilemap(map, 0, 0, "scenery");
    lights.point(start.x, start.y, 200, {.depth = 8});
    lights.draw(draw);
    draw.endFrame();
    const Pixels pixels = draw.capturePixels().value();
    const auto greenAt = [&](std::size_t x, std::size_t y) { return pixels.rgba[4 * (64 * y + x) + 1]; };
    EXPECT_GT(greenAt(32, 16), 40);
    EXPECT_LT(greenAt(32, 50), 2);
}

TEST(MapAndLights, AMapOutlivesItsAssetsAndItsDraw) {
    Tilemap map;
    {
        Draw draw({.width = 4, .height = 4});
        map = Assets(draw).tilemap("examples/2d/tilemap/island.tmx");
        draw.beginFrame();
        draw.tilemap(map);
        draw.endFrame();
    }
    EXPECT_EQ(map.tile("ground", 0, 0).id, 2);
    Draw other({.width = 4, .height = 4});
    EXPECT_THROW(other.tilemap(map), Error);
}
