#include "support/expect.hpp"

#include <corsac/assets.hpp>
#include <corsac/draw.hpp>

#include <cmath>
#include <numbers>

using namespace corsac;

namespace {

class Flat : public testing::Test {
protected:
    using Rgba = std::array<std::uint8_t, 4>;
    static constexpr Rgba black{0, 0, 0, 255}, red{255, 0, 0, 255}, green{0, 255, 0, 255}, white{255, 255, 255, 255};

    // Counts from the top left, as the view does.
    static Rgba at(const Pixels& pixels, int x, int y) {
        const std::uint8_t* pixel = &pixels.rgba.at(std::size_t{4} * (y * pixels.width + x));
        return {pixel[0], pixel[1], pixel[2], pixel[3]};
    }

    template <class Body>
    Pixels render(Body&& body) {
        draw.beginFrame();
        draw.setClearColor(0, 0, 0);
        draw.setOrtho({.yDown = true});
        body();
        draw.endFrame();
        return draw.capturePixels().value();
    }

    template <class Body>
    double areaOf(Body&& body) {
        const Pixels pixels = render(body);
        double area = 0;
        for (std::size_t i = 0; i < pixels.rgba.size(); i += 4) area += pixels.rgba[i] / 255.0;
        return area;
    }

    Draw draw{{.width = 32, .height = 32}};
    Assets assets{draw};
};

}  // namespace

TEST_F(Flat, ShapesHaveTheirAreas) {
    using std::numbers::pi;
    EXPECT_NEAR(areaOf([&] { draw.circle(16, 16, 10); }), 100 * pi, 1);
    EXPECT_NEAR(areaOf([&] { draw.circle(16, 16, 10, {.outline = 2}); }), 40 * pi, 1);
    EXPECT_NEAR(areaOf([&] { draw.ellipse(16, 16, 12, 5); }), 60 * pi, 1);
    EXPECT_NEAR(areaOf([&] { draw.arc(16, 16, 10, 1, 3); }), 100, 1);
    EXPECT_NEAR(areaOf([&] { draw.rect(4, 4, 20, 10, {.outline = 3}); }), 180, 1);
    EXPECT_NEAR(areaOf([&] { draw.roundedRect(4, 4, 20, 10, 4); }), 136 + 16 * pi, 1);
    EXPECT_NEAR(areaOf([&] { draw.line(4, 4, 20, 16, 3); }), 60, 1);
}

TEST_F(Flat, CellsOfASheetAreTransformedAboutTheirOrigins) {
    const std::uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255};
    std::vector<Image> cells = assets.texture(2, 1, texels).grid(1, 1);
    ASSERT_EQ(cells.size(), 2);
    cells[1].setOrigin(0, 0);
    const Pixels pixels = render([&] {
        draw.push2D();
        draw.translate2D(16, 16);
        draw.rotate2D(std::numbers::pi / 2);
        draw.scale2D(2);
        draw.sprite(cells[1], 0, 0, 0, 6, 1);
        draw.pop2D();
        draw.sprite(cells[0], 4, 4, 0, 4);
    });
    EXPECT_EQ(at(pixels, 14, 27), green);
    EXPECT_EQ(at(pixels, 13, 27), black);
    EXPECT_EQ(at(pixels, 2, 2), red);
    EXPECT_EQ(at(pixels, 6, 6), black);
}

TEST_F(Flat, BlendClipAndMaskCombine) {
    const Pixels pixels = render([&] {
        draw.setColor(1, 0, 0);
        draw.rect(0, 0, 32, 32);
        draw.beginMask();
        draw.circle(8, 16, 4);
        draw.endMask({.invert = true});
        draw.setClip(0, 0, 16, 32);
        draw.setBlend(Blend::Add);
        draw.setColor(0, 1, 1);
        draw.rect(0, 0, 32, 32);
    });
    EXPECT_EQ(at(pixels, 8, 16), red);
    EXPECT_EQ(at(pixels, 15, 16), white);
    EXPECT_EQ(at(pixels, 16, 16), red);
}

TEST_F(Flat, ACanvasIsShownAndReadBack) {
    const Canvas canvas = assets.canvas(2, 2, {.filter = Filter::Nearest});
    const Pixels pixels = render([&] {
        draw.beginView({.canvas = canvas, .clear = Color{1, 0, 0}});
        draw.rect(0, 1, 1, 1);
        draw.endView();
        draw.sprite(canvas, 16, 16, 0, 16);
    });
    EXPECT_EQ(at(pixels, 15, 15), white);
    EXPECT_EQ(at(pixels, 15, 16), red);
    EXPECT_EQ(at(canvas.readPixels(), 0, 0), white);
    EXPECT_EQ(at(canvas.readPixels(), 1, 1), red);
}

TEST_F(Flat, MisuseThrows) {
    EXPECT_TRUE(failsWith("draw:sprite: the image is empty", [&] { draw.sprite(Image{}, 0, 0); }));
    EXPECT_TRUE(failsWith("draw:beginView: the image is empty", [&] { draw.beginView({.canvas = Canvas{}}); }));
    EXPECT_TRUE(failsWith("draw:circle: radius is -1", [&] { draw.circle(0, 0, -1); }));
    EXPECT_TRUE(failsWith("draw:ellipse: radiusY", [&] { draw.ellipse(0, 0, 1, NAN); }));
    EXPECT_TRUE(failsWith("draw:rotate2D: angle", [&] { draw.rotate2D(INFINITY); }));
    EXPECT_TRUE(failsWith("draw:pop2D", [&] { draw.pop2D(); }));

    Canvas orphan;
    {
        Draw other({.width = 1, .height = 1});
        orphan = Assets(other).canvas(1, 1);
    }
    EXPECT_TRUE(failsWith("is gone", [&] { orphan.readPixels(); }));
    EXPECT_TRUE(failsWith("another Draw", [&] { draw.sprite(orphan, 0, 0); }));
}
