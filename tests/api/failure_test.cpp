// A GPU that runs out of memory, or is lost.

#include "drawing.hpp"
#include "gpu/device.hpp"
#include "support/display.hpp"
#include "support/expect.hpp"
#include "support/faults.hpp"

#include <corsac/post.hpp>
#include <corsac/shader.hpp>
#include <corsac/window.hpp>

#include <filesystem>
#include <fstream>

namespace {

using namespace corsac;

constexpr VkResult noMemory = VK_ERROR_OUT_OF_DEVICE_MEMORY;
constexpr const char* ranOut = "the GPU ran out of memory while";

// Runs `step`. If memory runs out, that must be said, and the step must succeed once there is some again.
template <class Step>
void despite(Faults& faults, const Step& step) {
    try {
        step();
    } catch (const Error& error) {
        EXPECT_TRUE(error.message().starts_with(ranOut)) << error.what();
        faults.stop();
        step();
    }
}

template <class Load>
auto loadText(const std::string& name, const std::string& text, const Load& load) {
    const std::string path = testing::TempDir() + name;
    std::ofstream(path) << text;
    auto loaded = load(path);
    std::filesystem::remove(path);
    return loaded;
}

std::vector<std::uint8_t> filled(int texels, const Rgba& color) {
    std::vector<std::uint8_t> bytes;
    for (int i = 0; i < texels; ++i) bytes.insert(bytes.end(), color.begin(), color.end());
    return bytes;
}

// Uses every store and every kind of pass, from a new Draw to its pixels.
std::vector<std::uint8_t> playThrough(Faults& faults, const Lut& lut) {
    static const std::vector<std::uint8_t> greens = filled(600 * 4, green);
    std::optional<Draw> draw;
    despite(faults, [&] { draw.emplace(DrawOptions{.width = 32, .height = 16}); });
    Assets assets(*draw);
    Texture small, large;
    Canvas canvas;
    despite(faults, [&] { small = assets.texture(1, 1, red); });
    despite(faults, [&] { large = assets.texture(600, 4, greens, {.mipmaps = false}); });
    despite(faults, [&] { canvas = assets.canvas(4, 4, {.mipmaps = true, .msaa = 4}); });
    const Mesh square = assets.mesh(squareVertices, squareIndices);
    const Mesh flat = assets.mesh(std::array{0.F, 0.F, -1.F, 0.F, 0.F, 1.F}, std::array{0U, 1U, 2U}, {{"position", 2}});
    const Batch solids = assets.batch(), shapes = assets.batch();
    draw->beginBatch(solids);
    draw->cube(1.5, 0.5, 0, 0.5);
    draw->endBatch();
    draw->beginBatch(shapes);
    draw->sprite(small, 26.5, 8.5);
    draw->endBatch();

    despite(faults, [&] {
        draw->beginFrame();
        draw->setPost({.bloom = Bloom{}, .lut = lut});
        draw->setCamera({.position = {0.5, 0.5, 2}, .target = {0.5, 0.5, 0}});
        const Light sun{.dir = Vec3{0, -1, -1}, .shadows = ShadowOptions{.cascades = 1, .size = 64}};
        draw->setLighting({.lights = {sun}, .sky = Sky{.clouds = 0.5}});
        draw->beginView({.canvas = canvas});
        draw->setClearColor(0, 0, 1);
        draw->rect(0, 0, 2, 4);
        draw->endView();
        draw->mesh(square, 0, 0, 0);
        draw->mesh(flat, 0, 0, 0);
        draw->batch(solids);
        draw->beginOverlay();
        draw->batch(shapes);
        draw->sprite(large, 0, 2);
        draw->sprite(canvas, 2, 8);
        draw->sprite(small, 30.5, 8.5);
        // So many that their buffer grows. The game goes on with the same frame.
        for (int i = 0; i < 4200; ++i) despite(faults, [&] { draw->rect(0, 15, 1, 1); });
        despite(faults, [&] { small.update(red, 0, 0, 1, 1); });
        draw->sprite(small, 28.5, 8.5);
        draw->endFrame();
    });
    std::vector<std::uint8_t> pixels;
    despite(faults, [&] { pixels = draw->capturePixels().value().rgba; });
    despite(faults, [&] { std::ranges::copy(canvas.readPixels().rgba, std::back_inserter(pixels)); });
    return pixels;
}

using Failure = Drawing;

}  // namespace

TEST_F(Failure, EachAllocationMayFailAndThePictureIsTheSame) {
    const Lut lut = loadText("corsac_failure.cube", "LUT_1D_SIZE 2\n1 0 0\n0 1 1\n",
                             [&](const std::string& path) { return assets.lut(path); });
    Faults none(noMemory);
    const std::vector<std::uint8_t> expected = playThrough(none, lut);
    int allowed = 0;
    for (; allowed == 0 || Faults::struck(); ++allowed) {
        SCOPED_TRACE(allowed);
        Faults faults(noMemory, allowed);
        faults.onAllocations();
        ASSERT_EQ(playThrough(faults, lut), expected);
    }
    EXPECT_GT(allowed, 50);
}

TEST_F(Failure, AShaderThatFoundNoMemoryIsCompiledLater) {
    const Shader shader = loadText("corsac_failure.glsl", "void surface(inout Surface s) { s.color.rb = vec2(0.0); }",
                                   [&](const std::string& path) { return assets.shader(path); });
    const auto paint = [&] {
        draw.setShader(shader);
        draw.rect(0, 0, 16, 8);
    };
    for (int allowed = 0; allowed < 3; ++allowed) {
        Faults faults(noMemory, allowed);
        faults.on<&vkCreateShaderModule, &vkCreateGraphicsPipelines>();
        EXPECT_TRUE(failsWith(ranOut, [&] { render(paint); }));
    }
    render(paint);
    EXPECT_EQ(at(3, 3), green);
}

TEST_F(Failure, AFailedFrameLeavesNoCapture) {
    draw.beginFrame();
    draw.endFrame();
    Faults faults(noMemory);
    faults.on<&vkAllocateDescriptorSets>();
    EXPECT_TRUE(failsWith(ranOut, [&] { render([&] { draw.rect(0, 0, 1, 1); }); }));
    EXPECT_FALSE(draw.capturePixels());
}

TEST_F(Failure, WhatWasReleasedMakesRoomAtOnce) {
    Canvas first = assets.canvas(2100, 2100);
    draw.beginFrame();
    draw.sprite(first, 0, 0);
    draw.endFrame();
    first.release();
    const std::uint64_t before = gpu::Device::shared()->memoryBytes();
    Faults faults(noMemory);
    faults.on<&vkAllocateMemory>();
    EXPECT_TRUE(failsWith(ranOut, [&] { assets.canvas(2100, 2100); }));
    EXPECT_LE(gpu::Device::shared()->memoryBytes(), before - 2100UL * 2100 * 4);
}

TEST_F(Failure, StoresThatCannotShrinkStayAsTheyAre) {
    const Texture kept = assets.texture(1, 1, blue);
    const Mesh square = assets.mesh(squareVertices, squareIndices);
    const std::vector<std::uint32_t> manyIndices(1'500'000);
    Mesh large = assets.mesh(squareVertices, manyIndices);
    std::vector<Texture> many(12);
    for (Texture& texture : many) texture = assets.texture(512, 512, {}, {.mipmaps = false});
    const auto paint = [&] {
        draw.mesh(square, 0, 0, 0);
        draw.sprite(kept, 4.5, 4.5);
    };
    render([&] {
        paint();
        draw.mesh(large, -100, 0, 0);
    });
    many.clear();
    large.release();

    Faults faults(noMemory);
    faults.on<&vkCreateBuffer, &vkCreateImage>();
    draw.beginFrame();
    paint();
    draw.endFrame();
    EXPECT_TRUE(Faults::struck());
    faults.stop();
    shown = draw.capturePixels().value();
    EXPECT_EQ(at(4, 4), blue);
    EXPECT_EQ(at(0, 0), (Rgba{255, 255, 255, 255}));
}

TEST_F(Failure, AWindowOutlastsMoreFailedFramesThanItHasImages) {
    const Display display;
    Window window(WindowOptions{.width = 32, .height = 32});
    Draw inWindow(window);
    const auto frame = [&] {
        inWindow.beginFrame();
        inWindow.setColor(0, 1, 0);
        inWindow.rect(0, 0, 32, 32);
        inWindow.captureFrame();
        inWindow.endFrame();
    };
    const auto failFrames = [&](int count, const auto& choose) {
        Faults faults(noMemory);
        choose(faults);
        for (int i = 0; i < count; ++i) EXPECT_TRUE(failsWith(ranOut, frame));
        faults.stop();
        frame();
        shown = inWindow.capturePixels().value();
        EXPECT_EQ(at(5, 5), green);
    };
    window.setVsync(false);  // which needs a new swapchain
    failFrames(2, [](Faults& faults) { faults.on<&vkCreateSwapchainKHR>(); });
    failFrames(8, [](Faults& faults) { faults.on<&vkAllocateDescriptorSets>(); });
    failFrames(2, [](Faults& faults) { faults.on<&vkAcquireNextImageKHR>(); });
    failFrames(2, [](Faults& faults) { faults.on<&vkQueuePresentKHR>(); });
}

TEST_F(Failure, LostCommandsStopOnlyThatDraw) {
    Faults faults(noMemory);
    faults.on<&vkQueueSubmit>();
    EXPECT_TRUE(failsWith(ranOut, [&] { render([] {}); }));
    faults.stop();
    EXPECT_TRUE(failsWith("a new one is needed: the GPU ran out of memory", [&] { render([] {}); }));
    Draw another({.width = 1, .height = 1});
    another.beginFrame();
    another.endFrame();
    EXPECT_TRUE(another.capturePixels());
}

TEST_F(Failure, ALostDeviceIsNamedWhereverItShows) {
    int allowed = 0;
    for (; allowed == 0 || Faults::struck(); ++allowed) {
        Faults faults(VK_ERROR_DEVICE_LOST, allowed);
        Draw doomed({.width = 4, .height = 4});
        const Texture texture = Assets(doomed).texture(1, 1, red);
        faults.on<&vkQueueSubmit, &vkWaitSemaphores, &vkGetSemaphoreCounterValue>();
        const auto play = [&] {
            for (int frame = 0; frame < 3; ++frame) {
                doomed.beginFrame();
                doomed.sprite(texture, 0, 0);
                doomed.endFrame();
                doomed.stats();
            }
            doomed.capturePixels();
        };
        const auto named = failsWith("the GPU stopped answering while", play);
        if (!Faults::struck()) continue;
        EXPECT_TRUE(named);
        EXPECT_TRUE(failsWith("restart the game", play));
    }
    EXPECT_GT(allowed, 5);
}
