#include "support/expect.hpp"

#include <corsac/assets.hpp>
#include <corsac/draw.hpp>
#include <corsac/shader.hpp>

#include <filesystem>
#include <fstream>

TEST(Shader, TakesEachKindOfValueAndOutlivesItsDraw) {
    const std::string path = testing::TempDir() + "corsac_shader_test.glsl";
    std::ofstream(path) << "uniform vec3 tint; uniform vec2 pair; uniform mat4 matrix; uniform float half_;"
                           "uniform sampler2D map; void surface(inout Surface s) {"
                           "s.color.rgb = tint * texture(map, s.uv).rgb * vec3(pair.y, matrix[3][3], half_); }";
    corsac::Shader shader;
    {
        corsac::Draw draw({.width = 1, .height = 1});
        corsac::Assets assets(draw);
        shader = assets.shader(path, {.opaque = true});
        std::filesystem::remove(path);
        shader.set("tint", corsac::Color{1, 0.5, 1});
        shader.set("pair", {0, 0.25});
        shader.set("matrix", corsac::Mat4{});
        shader.set("half_", 0.5);
        shader.set("map", assets.texture(1, 1, std::array<std::uint8_t, 4>{200, 200, 200, 255}));
        draw.beginFrame();
        draw.setShader(shader);
        draw.rect(0, 0, 1, 1);
        draw.endFrame();
        EXPECT_EQ(draw.capturePixels()->rgba, (std::vector<std::uint8_t>{50, 100, 100, 255}));
        EXPECT_TRUE(failsWith("the shader is empty", [&] { draw.setShader({}); }));
    }
    shader.set("half_", 1);
    EXPECT_TRUE(failsWith("pair has the type vec2", [&] { shader.set("pair", corsac::Vec3{}); }));
}
