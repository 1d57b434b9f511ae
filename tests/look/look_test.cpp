#include "frame/geometry.hpp"
#include "support/expect.hpp"

#include <corsac/emitter.hpp>
#include <corsac/sky.hpp>

using namespace corsac;

namespace {

// A square that faces +Z, and copies of the two vertices of its top edge for a fringe.
Mesh squareWithQuad() {
    std::vector<float> vertices;
    for (const auto& [x, y] : {std::pair{0.F, 0.F}, {1, 0}, {1, 1}, {0, 1}, {1, 1}, {1, 1}, {0, 1}, {0, 1}})
        vertices.insert(vertices.end(), {x, y, 0, 0, 0, 1, 0, 0});
    return {vertices, std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3, 4, 5, 7, 4, 7, 6}};
}

}  // namespace

TEST(Emitter, CopiesReferToOneEmitter) {
    Emitter smoke({.rate = 20, .life = {2, 3}, .spread = 0.3, .speed = {1}, .size = {{0.5, 3}}});
    Emitter copy = smoke;
    smoke.update(1);
    copy.burst(5);
    EXPECT_EQ(smoke.count(), 25);
    copy.release();
    EXPECT_TRUE(failsWith("emitter:update: the emitter was released", [&] { smoke.update(1); }));
}

TEST(Emitter, RefusesWhatOnlyCppCanPass) {
    EXPECT_TRUE(failsWith("only three blends", [] { Emitter({.blend = Blend::Multiply}); }));
    EXPECT_TRUE(failsWith("the image is empty", [] { Emitter({.images = {Image{}}}); }));
}

TEST(LightMap, ReadsPixelsAndChecksTheirCount) {
    Pixels faces{6, 1, std::vector<std::uint8_t>(24)};
    faces.rgba[4 * 2 + 1] = 255;
    EXPECT_EQ(LightMap(faces).at(0.1, 1, 0), (Color{0, 1, 0}));
    EXPECT_EQ(LightMap(faces).at(0.1, -1, 0), (Color{0, 0, 0}));
    faces.rgba.pop_back();
    EXPECT_TRUE(failsWith("23 bytes for 6x1 pixels", [&] { LightMap{faces}; }));
    EXPECT_TRUE(failsWith("the image is 0x0", [] { LightMap{Pixels{}}; }));
}

TEST(Sky, KeepsItsMapsWhileTheColoursStay) {
    const Lighting before = sky::lighting(11);
    EXPECT_EQ(sky::lighting(12).sunMap->data(), before.sunMap->data());
    EXPECT_NE(sky::lighting(sky::hour("dusk")).sunMap->data(), before.sunMap->data());
}

TEST(Fringes, AMesherMayMarkItsOwn) {
    Mesh mesh = squareWithQuad();
    const std::array marks{draw::fringeVertex({}, 0), draw::fringeVertex({0, 0.25, 0}, 0), draw::fringeVertex({}, 1),
                           draw::fringeVertex({0, 0.25, 0}, 1)};
    mesh.data().markFringes("test", marks, 6, 50);
    EXPECT_EQ(mesh.vertexCount(), 4);
    EXPECT_EQ(mesh.indexCount(), 6);
    EXPECT_EQ(mesh.fringeIndexCount(), 6);
    EXPECT_EQ(mesh.data().geometry->bounds.extent, (std::array{0.5F, 0.75F, 0.F}));
    EXPECT_TRUE(failsWith("mark them once", [&] { mesh.data().markFringes("test", marks, 6, 50); }));
    mesh.clearFringes();
    EXPECT_EQ(mesh.data().geometry->vertexCount, 4U);
    EXPECT_EQ(mesh.data().geometry->bounds.extent, (std::array{0.5F, 0.5F, 0.F}));
}
