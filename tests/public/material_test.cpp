#include "support/expect.hpp"

#include <corsac/corsac.hpp>

#include <filesystem>
#include <fstream>

namespace {

using corsac::gfx::Component;
using Rgb = std::array<int, 3>;

// A vertex has no height of its own: the material lifts it by a whole number of steps, and colours it from a palette.
constexpr const char* steps = R"(
attribute uvec2 step;
attribute vec2 shade;
uniform float rise;
uniform vec3 palette[2];

void vertex(inout Vertex v) {
    v.position = vec3(v.position.x, rise * float(step.x), v.position.y);
    v.color.rgb = palette[step.y] * shade.y;
}
)";

class Materials : public testing::Test {
protected:
    corsac::Material load(const std::string& text, const corsac::MaterialOptions& options = {}) {
        const std::string path = testing::TempDir() + "corsac_material_" + std::to_string(++files) + ".glsl";
        std::ofstream(path) << text;
        const std::shared_ptr<void> removes(nullptr, [&](void*) { std::filesystem::remove(path); });
        return assets.material(path, options);
    }

    // From -half to half in x and z.
    corsac::Mesh square(float half, float step, float color) const {
        std::vector<float> vertices;
        for (const auto& [x, z] : {std::pair{-half, -half}, {-half, half}, {half, half}, {half, -half}})
            vertices.insert(vertices.end(), {step, color, x, z, 0, 1});
        return {vertices, indices, format};
    }

    // From above, with 4 pixels to a unit. A shadow falls as far to the right as its caster is high.
    template <class Body>
    void render(const Body& body) {
        draw.beginFrame();
        draw.setCamera({.position = {0, 10, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}, .orthoHeight = 16});
        const double light = 0.5 * std::sqrt(2.0);
        draw.setLighting({.ambient = {0.5, 0.5, 0.5},
                          .lights = {{.dir = corsac::Vec3{1, -1, 0},
                                      .color = {light, light, light},
                                      .shadows = corsac::ShadowOptions{.distance = 20, .cascades = 1, .size = 1024}}}});
        body();
        draw.endFrame();
        shown = draw.capturePixels().value();
    }

    void expectAt(double x, const Rgb& wanted) const {
        const std::size_t first = 4 * std::size_t(32 * shown.width + 32 + 4 * x);
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(shown.rgba.at(first + i), wanted[i], 2) << "at x = " << x;
    }

    const std::vector<corsac::VertexAttribute> format{
        {"step", 2, Component::Uint8}, {"position", 2, Component::Half}, {"shade", 2, Component::Unorm16}};
    const std::vector<std::uint32_t> indices{0, 1, 2, 0, 2, 3};
    corsac::Draw draw{{.width = 64, .height = 64}};
    corsac::Assets assets{draw};
    corsac::Pixels shown;
    static inline int files = 0;
};

TEST_F(Materials, WithTheirOwnLayoutCastAndReceiveShadows) {
    corsac::Material material = load(steps, {.opaque = true});
    material.set("rise", 1.5);
    material.set("palette", {0, 1, 0, 1, 0, 0});
    const corsac::Mesh floor = square(7, 0, 0), roof = square(1, 2, 1);
    render([&] {
        draw.setMaterial(material);
        draw.mesh(floor);
        draw.mesh(roof);
        draw.clearMaterial();
        draw.plane(-6, 3, 0, 2, 2);
    });
    expectAt(0, {255, 0, 0});
    expectAt(3, {0, 128, 0});   // the roof's shadow, from where the material has lifted it
    expectAt(-3, {0, 128, 0});  // that of the standard plane
    expectAt(5.5, {0, 255, 0});
    expectAt(-6, {255, 255, 255});

    render([&] {
        draw.plane(0, 0, 0, 14, 14);
        draw.setMaterial(material);
        draw.mesh(roof);
    });
    expectAt(3, {128, 128, 128});
}

TEST_F(Materials, RefuseAMeshThatTheyDoNotMatch) {
    draw.beginFrame();
    draw.setMaterial(load(steps));
    EXPECT_TRUE(failsWith("reads the attribute 'step', which this mesh lacks", [&] { draw.cube(0, 0, 0); }));
    const std::vector<float> zeros(24);
    const corsac::Mesh floats(zeros, indices, {{"position", 2}, {"step", 2}, {"shade", 2}});
    EXPECT_TRUE(
        failsWith("reads the attribute 'step' as uvec2, and this mesh has 2 of float", [&] { draw.mesh(floats); }));
    draw.endFrame();
    EXPECT_EQ(draw.stats().drawCalls, 0);

    const std::vector<std::uint32_t> past{0, 1, 4};
    EXPECT_TRUE(failsWith("index 4 (entry 2, counting from 0) is not one of the mesh's 4 vertices",
                          [&] { corsac::Mesh(zeros, past, format); }));
}

TEST_F(Materials, HaveValuesThatAPhysicalViewShows) {
    corsac::Material mirror = assets.material({.color = {1, 0.5, 0}, .metallic = 1, .roughness = 0});
    render([&] {
        draw.setLighting({.ambient = {0.8, 0.8, 0.8}, .physical = true});
        draw.setMaterial(mirror);
        draw.cube(-4, 0, 0, 2);
        mirror.set("color", corsac::Color{0, 1, 0});
        draw.cube(0, 0, 0, 2);
        draw.setMaterial({.color = {0, 0, 0.4}, .unlit = true});
        draw.cube(4, 0, 0, 2);
    });
    expectAt(-4, {204, 101, 0});
    expectAt(0, {0, 204, 0});
    expectAt(4, {0, 0, 102});
    EXPECT_EQ(mirror.values().metallic, 1);
    EXPECT_TRUE(failsWith("metallic is 2; pass 0 to 1", [&] { mirror.setValues({.metallic = 2}); }));
}

TEST_F(Materials, AreHeldToTheSizeOfAShader) {
    EXPECT_TRUE(failsWith("is over 256 KiB", [&] { load(std::string(257 << 10, ' ')); }));
    EXPECT_TRUE(failsWith("is over the limit of", [&] { load("float table[100000];"); }));
}

}  // namespace
