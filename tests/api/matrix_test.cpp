#include "api/drawing.hpp"

#include <corsac/error.hpp>
#include <corsac/matrix.hpp>

using namespace corsac;

TEST_F(Drawing, ShearsAndTakesMatricesOnBothStacks) {
    const Mesh square = assets.mesh(squareVertices, squareIndices);
    render([&] {
        draw.setColor(1, 0, 0);
        draw.shear2D(1);
        draw.transform2D(math::mat4::scale(2, 8, 1));
        draw.rect(0, 0, 1, 1);
        draw.setColor(0, 0, 1);
        draw.setModelMatrix(math::mat4::translate(6, 0, 0) * draw.matrix2D());
        draw.mesh(square);
    });
    for (const int y : {0, 6}) {
        EXPECT_EQ(at(y + 1, y), red);
        EXPECT_EQ(at(y + 4, y), black);
        EXPECT_EQ(at(y + 7, y), blue);
    }
    const Mat4 before = draw.modelMatrix();
    EXPECT_THROW(draw.transform(math::mat4::perspective(1, 1, 1, 10)), Error);
    EXPECT_EQ(draw.modelMatrix(), before);
}

TEST_F(Drawing, RefusesImpossibleLightsAndVertices) {
    EXPECT_THROW(draw.setLighting({.lights = std::vector<Light>(9, {.dir = Vec3{0, -1, 0}})}), Error);
    EXPECT_THROW(draw.setLighting({.lights = {Light{}}}), Error);
    EXPECT_THROW(draw.setLighting({.lights = {{.dir = Vec3{0, -1, 0}, .shadows = ShadowOptions{.cascades = 5}}}}),
                 Error);
    EXPECT_THROW(assets.mesh(std::span(squareVertices).first(9), {}), Error);
}
