#include "api/drawing.hpp"
#include "support/expect.hpp"

#include <cmath>

using namespace corsac;

namespace {

class Strokes : public Drawing {
protected:
    // One unit is one pixel, with the origin in the middle of the picture.
    void lookFlat() { draw.setCamera({.position = {0, 0, 10}, .orthoHeight = 8}); }
};

TEST_F(Strokes, AreDepthTestedInEitherOrder) {
    render([&] {
        lookFlat();
        draw.setColor(1, 0, 0);
        draw.line3D(-7, 0, 4, -1, 0, 4, 2);
        draw.setColor(0, 0, 1);
        draw.cube(-4, 0, -2, 4);
        draw.cube(4, 0, 2, 4);
        draw.setColor(0, 1, 0);
        draw.lines3D(std::array{Vec3{1, 0, -4}, Vec3{7, 0, -4}}, 2);
    });
    EXPECT_EQ(at(4, 3), red);
    EXPECT_EQ(at(4, 4), red);
    EXPECT_EQ(at(4, 5), blue);
    EXPECT_EQ(at(12, 4), blue);
    EXPECT_EQ(at(15, 4), green);
    EXPECT_EQ(at(15, 5), black);
}

TEST_F(Strokes, KeepTheirSizeAtAnyDistance) {
    for (const double z : {-1.0, -500.0}) {
        render([&] {
            draw.setCamera({.target = {0, 0, -1}});
            draw.setColor(1, 0, 0);
            draw.point3D(0, 0, z, 4);
        });
        for (int y = 0; y < 8; ++y)
            for (int x = 0; x < 16; ++x) EXPECT_EQ(at(x, y), x >= 6 && x < 10 && y >= 2 && y < 6 ? red : black);
    }
}

TEST_F(Strokes, RefuseBadListsWhole) {
    render([&] {
        lookFlat();
        EXPECT_TRUE(failsWith("pass two for each line", [&] { draw.lines3D(std::array<Vec3, 3>{}); }));
        EXPECT_TRUE(failsWith("point 1 (counting from 0)", [&] { draw.points3D(std::array{Vec3{}, Vec3{NAN}}, 4); }));
        EXPECT_TRUE(failsWith("width is -1", [&] { draw.polyline3D(std::array<Vec3, 2>{}, -1); }));
    });
    EXPECT_EQ(at(8, 4), black);
}

}  // namespace
