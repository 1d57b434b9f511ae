#include "api/drawing.hpp"
#include "support/expect.hpp"

#include <corsac/png.hpp>

#include <cmath>
#include <filesystem>
#include <fstream>

using namespace corsac;

TEST_F(Drawing, DrawsRectsAndCapturesEachFrameOnce) {
    EXPECT_TRUE(draw.headless());
    EXPECT_EQ(draw.window(), nullptr);
    EXPECT_FALSE(draw.capturePixels());
    render([&] {
        draw.setColor({1, 0, 0});
        draw.rect(1, 2, 3, 4);
    });
    EXPECT_EQ(std::pair(shown.width, shown.height), std::pair(16, 8));
    EXPECT_EQ(at(1, 2), red);
    EXPECT_EQ(at(3, 5), red);
    EXPECT_EQ(at(4, 5), black);
    EXPECT_EQ(at(3, 6), black);
    EXPECT_FALSE(draw.capturePixels());
}

TEST_F(Drawing, LightsSolidsUnderAnOverlay) {
    render([&] {
        draw.setCamera({.position = {0, 0, 4.5}, .fov = pi / 2});
        draw.setLighting({.ambient = {0.2, 0, 0}, .lights = {{.dir = Vec3{0, -3, -4}, .color = {0, 1, 0}}}});
        draw.pushModel();
        draw.rotate(pi);
        draw.translate(3, 0, 0);
        draw.scale(2, 2, 0.5);
        draw.cube(0, 0, 0, 2);
        draw.popModel();
        draw.beginOverlay();
        draw.setColor(0, 0, 1);
        draw.rect(0, 0, 16, 3);
    });
    EXPECT_EQ(at(3, 5), (Rgba{51, 204, 0, 255}));
    EXPECT_EQ(at(2, 5), black);
    EXPECT_EQ(at(11, 5), black);
    EXPECT_EQ(at(3, 2), blue);
    EXPECT_EQ((std::array{draw.instanceCount(), draw.drawRecordCount(), draw.sceneRecords()}), (std::array{2, 2, 1}));
}

TEST_F(Drawing, CopiesOfAHandleAreOneObject) {
    Texture texture = assets.texture(1, 1, red);
    Mesh mesh;
    const Texture sameTexture = texture;
    const Mesh sameMesh = mesh;
    texture.update(green);
    mesh.update(squareVertices, squareIndices);
    render([&] {
        draw.setTexture(sameTexture);
        draw.mesh(sameMesh, 2, 2);
    });
    EXPECT_EQ(at(2, 2), green);

    texture.release();
    mesh.release();
    EXPECT_FALSE(sameTexture);
    EXPECT_TRUE(failsWith("the 1x1 texture was released", [&] { draw.setTexture(sameTexture); }));
    EXPECT_TRUE(failsWith("the mesh was released", [&] { draw.mesh(sameMesh); }));
}

TEST_F(Drawing, ResourcesLastUntilTheFrameThatDrawsThemIsDoneAndNoLonger) {
    render([] {});
    const DrawStats before = draw.stats();
    render([&] {
        Texture large = assets.texture(4096, 1024, {}, {.mipmaps = false});
        large.update(blue, 0, 0, 1, 1);
        draw.setTexture(large.region(0, 0, 1, 1));
        draw.mesh(Mesh(squareVertices, squareIndices));
        draw.clearTexture();
    });
    EXPECT_EQ(at(0, 0), blue);
    EXPECT_EQ(draw.stats().meshBytes, 0U);
    for (int frame = 0; frame < 20; ++frame) render([&] { assets.texture(4096, 1024, {}, {.mipmaps = false}); });
    EXPECT_LT(draw.stats().gpuMemoryBytes, before.gpuMemoryBytes + (100U << 20));
}

TEST_F(Drawing, HandlesMayOutliveTheirDraw) {
    auto other = std::make_unique<Draw>(DrawOptions{.width = 1, .height = 1});
    Assets own(*other);
    Texture texture = own.texture(1, 1, red);
    const Mesh mesh = own.mesh(squareVertices, squareIndices);
    other->beginFrame();
    other->setTexture(texture);
    other->mesh(mesh);
    other->endFrame();
    other.reset();

    EXPECT_EQ(texture.width(), 1);
    EXPECT_TRUE(failsWith("is gone", [&] { texture.update(green); }));
    EXPECT_TRUE(failsWith("is gone", [&] { own.texture(1, 1); }));
    EXPECT_TRUE(failsWith("belongs to another Draw", [&] { draw.setTexture(texture); }));
    render([&] {
        draw.setTexture(draw.addTexture(1, 1, green));
        draw.mesh(mesh);
    });
    EXPECT_EQ(at(0, 0), green);
}

TEST_F(Drawing, AssetsLoadAFileOnceForEachSetOfOptions) {
    const std::string path = testing::TempDir() + "corsac é " + std::to_string(getpid()) + ".png";
    std::ofstream(path, std::ios::binary) << png::encode({1, 1, {blue.begin(), blue.end()}});
    Texture first = assets.image(path);
    EXPECT_EQ(assets.image(path).layer(), first.layer());
    EXPECT_NE(assets.image(path, {.filter = Filter::Nearest}).layer(), first.layer());
    first.release();
    render([&] { draw.sprite(assets.image(path), 0.5, 0.5); });
    EXPECT_EQ(at(0, 0), blue);
    std::filesystem::remove(path);
}

TEST_F(Drawing, AnErrorHasLupasMessageAndAHint) {
    try {
        assets.image("no/such.png");
        FAIL() << "nothing was thrown";
    } catch (const Error& error) {
        EXPECT_EQ(error.message(), "lupa: cannot open image 'no/such.png'");
        EXPECT_NE(error.hint().find("no such file"), std::string::npos) << error.hint();
    }
}

TEST_F(Drawing, AnErrorNamesTheGamesLine) {
    const std::string place = "draw_test.cpp:" + std::to_string(__LINE__ + 1) + ": draw:cube: size is NaN";
    EXPECT_TRUE(failsWith(place, [&] { draw.cube(0, 0, 0, NAN); }));
}

TEST_F(Drawing, BadInputThrowsAndChangesNothing) {
    Texture texture = assets.texture(1, 1, green);
    Mesh mesh(squareVertices, squareIndices);
    auto damaged = squareVertices;
    damaged[9] = NAN;
    render([&] {
        draw.setTexture(texture);
        EXPECT_TRUE(failsWith("draw:rect: y is NaN", [&] { draw.rect(0, NAN, 1, 1); }));
        EXPECT_TRUE(failsWith("draw:setColor: r is inf", [&] { draw.setColor(INFINITY, 0, 0); }));
        EXPECT_TRUE(failsWith("radians", [&] { draw.setCamera({.position = {}, .fov = 60}); }));
        EXPECT_TRUE(failsWith("there are 9 lights", [&] { draw.setLighting({.lights = std::vector<Light>(9)}); }));
        EXPECT_TRUE(failsWith("the image is empty", [&] { draw.setTexture(Texture()); }));
        EXPECT_TRUE(failsWith("the image is empty", [&] { draw.sprite(Texture(), 0, 0); }));
        EXPECT_TRUE(failsWith("4 bytes for 2x1 pixels", [&] { assets.texture(2, 1, red); }));
        EXPECT_TRUE(failsWith("this device's limit", [&] { assets.texture(draw.maxTextureSize() + 1, 1); }));
        EXPECT_TRUE(failsWith("0 bytes for 1x1 pixels", [&] { texture.update(std::span<const std::uint8_t>()); }));
        EXPECT_TRUE(failsWith("y of vertex 1", [&] { mesh.update(damaged, squareIndices); }));
        EXPECT_TRUE(failsWith("index 4", [&] { mesh.update(squareVertices, std::array{0U, 1U, 4U}); }));
        EXPECT_TRUE(failsWith("the size is 0x600", [] { const Draw empty({.width = 0}); }));
        draw.mesh(mesh);
    });
    EXPECT_EQ(at(0, 0), green);
    EXPECT_EQ(draw.instanceCount(), 1);
}

TEST_F(Drawing, AMeshCanBeUpdatedFromItsOwnArrays) {
    Mesh mesh(squareVertices, squareIndices);
    mesh.update(mesh.vertices(), mesh.indices().subspan(3));
    render([&] {
        draw.setColor(1, 0, 0);
        draw.mesh(mesh, 0, 0, 0, 8);
    });
    EXPECT_EQ(at(1, 6), red);
    EXPECT_EQ(at(6, 1), black);
}
