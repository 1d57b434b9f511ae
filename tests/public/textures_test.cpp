#include <corsac/assets.hpp>
#include <corsac/bitmap.hpp>
#include <corsac/draw.hpp>
#include <corsac/error.hpp>
#include <corsac/shader.hpp>

#include <gtest/gtest.h>

using namespace corsac;

TEST(TextureKinds, AShaderCopiesAVolumeOfFloatsIntoASlice) {
    Draw draw(DrawOptions{.width = 1, .height = 1});
    Assets assets(draw);
    Texture volume = assets.texture(Bitmap(1, 2, {}, PixelFormat::R32f), {.kind = TextureKind::Volume});
    volume.update(Bitmap(1, 1, {7, 0, 0}, PixelFormat::Rgba16f), 0, 0, 1);
    EXPECT_EQ(volume.slices(), 2);
    EXPECT_THROW(volume.update(Bitmap(1, 1), 0, 0, 2), Error);

    const Canvas cube = assets.canvas(2, 2, {.format = CanvasFormat::R32f, .kind = TextureKind::Cube});
    Shader shader = assets.shaderFromString(
        "uniform sampler3D t; void surface(inout Surface s) { s.color = texelFetch(t, ivec3(0, 0, 1), 0); }");
    shader.set("t", volume);
    draw.beginFrame();
    draw.beginView({.canvas = cube.slice(4)});
    draw.beginMask({.value = 9});
    draw.rect(0, 0, 1, 2);
    draw.endMask({.test = MaskTest::Equal, .value = 9});
    draw.setShader(shader);
    draw.rect(0, 0, 2, 2);
    draw.endFrame();

    const FloatPixels pixels = cube.slice(4).readFloats();
    EXPECT_EQ(pixels.rgba.at(0), 7);
    EXPECT_EQ(pixels.rgba.at(4), 0);
}
