#include "api/drawing.hpp"
#include "support/expect.hpp"

#include <corsac/shader.hpp>

using namespace corsac;

namespace {

using States = Drawing;

TEST_F(States, BlendMaskAndCull) {
    const Mesh square(squareVertices, squareIndices);
    render([&] {
        draw.rect(0, 0, 4, 8);
        draw.setBlend(Blend::Subtract);
        draw.setColorMask(true, false, true);
        draw.rect(0, 0, 4, 8);
        draw.setBlend(Blend::Lighten);
        draw.clearColorMask();
        draw.setColor(1, 0, 0);
        draw.setCull(Cull::Back);
        draw.mesh(square, 8, 0, 0, -4, 8, 1);
        draw.setCull(Cull::Front);
        draw.mesh(square, 8, 0, 0, 8);
    });
    EXPECT_EQ(at(2, 4), green);
    EXPECT_EQ(at(6, 4), red);
    EXPECT_EQ(at(12, 4), black);
}

TEST_F(States, ShaderFromAString) {
    draw.setShader(assets.shaderFromString("void surface(inout Surface s) { s.color.rg = vec2(0.0); }"));
    render([&] { draw.rect(0, 0, 16, 8); });
    EXPECT_EQ(at(8, 4), blue);
}

TEST_F(States, RefuseWhatWouldHaveNoEffect) {
    const std::array<float, 9> vertex{0, 0, 0, 0, 0, 1, 0, 0, 127};
    const std::array<std::uint8_t, 16> pixels{};
    EXPECT_TRUE(failsWith("a tile is over 126", [&] { Mesh(vertex, {}, 9); }));
    EXPECT_TRUE(failsWith("rows is 3, and the height is 4", [&] { assets.texture(1, 4, pixels, {.rows = 3}); }));
    EXPECT_TRUE(failsWith("an angle but no dir", [&] { draw.setLighting({.lights = {{.pos = Vec3{}, .angle = 1}}}); }));
}

}  // namespace
