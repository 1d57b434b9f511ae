#include "gpu/submitting.hpp"

#include "files/user.hpp"
#include "gfx/texture_pool.hpp"
#include "gpu/device.hpp"
#include "os/process.hpp"
#include "support/faults.hpp"

#include <atomic>
#include <bit>
#include <filesystem>
#include <fstream>
#include <thread>

namespace corsac::gfx {
namespace {

using Gfx = Submitting;
using Texels = std::vector<Rgba>;

TEST_F(Gfx, APassFillsSeveralTargetsOfUnlikeFormatsAndLeavesThoseNotWritten) {
    const Texture bytes = target(), floats = target(Format::Rgba32f), srgb = target(Format::Srgba8), spare = target();
    pass({{{{bytes}}, {{floats}}, {{srgb}}, {{spare}, Load::Clear, {0, 0, 1, 1}}}}, {cover(R"(
        layout(location = 1) out vec4 wide;
        layout(location = 2) out vec4 encoded;
        void main() { color = vec4(1, 0, 0, 1); wide = vec4(-2, 1000, 0.5, 1); encoded = vec4(0.2159); })")});
    EXPECT_EQ(read(bytes), Texels(16, red));
    EXPECT_EQ(read<Float4>(floats)[5], (Float4{-2, 1000, 0.5, 1}));
    EXPECT_NEAR(read(srgb)[0][0], 128, 1);
    EXPECT_EQ(read(spare), Texels(16, blue));
}

TEST_F(Gfx, BlendsAndColourMasksGiveTheirSums) {
    const auto over = [&](const BlendEquation& equation, ColorMask mask = {}) {
        const Texture image = target(Format::Rgba32f, 1);
        DrawCall call = fill({0.5, 0.25, 1, 0.5});
        call.state = {.blend = {equation, equation}, .colorMask = mask, .blendConstant = {2, 2, 2, 2}};
        pass({{{{image}, Load::Clear, {0.25, 0.5, 0.75, 1}}}}, {call});
        return read<Float4>(image)[0];
    };
    using enum BlendFactor;
    EXPECT_EQ(over({One, One, BlendOp::ReverseSubtract}), (Float4{-0.25, 0.25, -0.25, 0.5}));
    EXPECT_EQ(over({One, OneMinusSourceColor}), (Float4{0.625, 0.625, 1, 1}));
    EXPECT_EQ(over({One, One, BlendOp::Max}), (Float4{0.5, 0.5, 1, 1}));
    EXPECT_EQ(over({ConstantColor, Zero}), (Float4{1, 0.5, 2, 1}));
    EXPECT_EQ(over({}, {.g = false, .a = false}), (Float4{0.5, 0.5, 1, 1}));
}

TEST_F(Gfx, DepthAndStencilChooseThePixelsAndDepthCanBeSampledLater) {
    const Texture image = target(), depth = target(device->info().depthStencilFormat());
    DrawCall near = fill({1, 0, 0, 1}), far = fill({0, 1, 0, 1}), marked = fill({0, 0, 1, 1});
    near.constants[0] = std::bit_cast<std::uint32_t>(0.25F), far.constants[0] = std::bit_cast<std::uint32_t>(0.75F);
    near.state = {.depthTest = Compare::Less, .depthWrite = true, .stencil = {.onPass = StencilOp::Increment}};
    far.state = near.state;
    far.state.stencil.onDepthFail = StencilOp::Increment;
    near.scissor = {-5, 0, 7, 99};
    marked.state.stencil = {.test = Compare::Equal, .reference = 2};
    marked.viewport = {1, 0, 3, 4};
    pass({{{{image}}}, {{depth}, Load::Clear, 1}}, {near, far, marked});
    const Texels texels = read(image);
    EXPECT_EQ(Texels(texels.begin(), texels.begin() + 4), (Texels{red, blue, green, green}));

    DrawCall compare = cover(R"(layout(binding = 0) uniform sampler2DShadow map;
                                void main() { color = vec4(texture(map, vec3(uv, 0.5))); })");
    compare.bindings[0] = {
        {.texture = depth, .sampler = {Filter::Nearest, Filter::Nearest, {}, {}, {}, {}, Compare::Less}}};
    pass({{{{image}}}, {.image = {depth}, .readOnly = true}}, {compare});
    EXPECT_EQ(read(image)[0], clear);
    EXPECT_EQ(read(image)[3], (Rgba{255, 255, 255, 255}));
}

TEST_F(Gfx, CullingFollowsTheWindingInThePicture) {
    const auto shows = [&](Cull cull, Winding front) {
        const Texture image = target();
        DrawCall clockwise = fill({1, 0, 0, 1});
        clockwise.state = {.cull = cull, .front = front};
        pass({{{{image}}}}, {clockwise});
        return read(image)[0] == red;
    };
    EXPECT_FALSE(shows(Cull::Back, Winding::CounterClockwise));
    EXPECT_TRUE(shows(Cull::Back, Winding::Clockwise));
    EXPECT_TRUE(shows(Cull::Front, Winding::CounterClockwise));
}

TEST_F(Gfx, OwnVerticesAreDrawnAsPointsAndLinesDirectlyAndIndirectly) {
    DrawCall call{
        .program = program(R"(
                      layout(location = 0) in vec2 at;
                      layout(location = 1) in uint row;
                      layout(location = 2) in vec4 tint;
                      layout(location = 0) out vec4 shade;
                      void main() {
                          gl_Position = vec4((at + vec2(0, row) + 0.5) / 2.0 - 1.0, 0, 1);
                          gl_PointSize = 1.0;
                          shade = tint;
                      })",
                           "layout(location = 0) in vec4 shade; layout(location = 0) out vec4 color;"
                           "void main() { color = shade; }"),
        .state = {Topology::Points},
        .layout = {{{8}, {1, true}, {0}},
                   {{0, Component::Float, 2}, {1, Component::Uint8, 1, 0, 1}, {2, Component::Unorm8, 4, 0, 2}}},
        .vertices = {upload<float>({0, 0, 3, 0, -1, 0, 5, 0}), upload<std::uint8_t>({0, 2, 3}), upload<Rgba>({green})},
        .count = 2,
        .instances = 2};
    DrawCall line = call;
    line.state.topology = Topology::Lines;
    line.indices = device->createBuffer(6);
    commands.copy(upload<std::uint16_t>({9, 1, 2}), line.indices);
    line.indexType = IndexType::Uint16;
    line.indirect = upload<IndexedIndirectDraw>({{2, 1, 1, 1, 2}});
    const Texture image = target();
    pass({{{{image}}}}, {call, line});
    EXPECT_EQ(read(image), (Texels{green, clear, clear, green, clear, clear, clear, clear, green, clear, clear, green,
                                   green, green, green, green}));
}

TEST_F(Gfx, EachKindOfTextureIsDrawnIntoByLayerAndSampled) {
    for (const auto& [kind, type, place] : {std::tuple{TextureKind::Array, "sampler2DArray", "vec3(uv, 3)"},
                                            {TextureKind::Cube, "samplerCube", "vec3(0, -1, 0)"},
                                            {TextureKind::Volume, "sampler3D", "vec3(uv, 3.5 / 6.0)"}}) {
        SCOPED_TRACE(type);
        const Texture layered = device->createTexture({2, 2, Format::Rgba8, kind, 6, 1, 1, true, true});
        const Texture image = target();
        pass({{{{layered, 3}}}}, {fill({0, 0, 1, 1})});
        DrawCall call = cover(std::string("layout(binding = 0) uniform ") + type +
                              " layers; void main() { color = texture(layers, " + place + "); }");
        call.bindings[0] = {{.texture = layered, .sampler = {Filter::Nearest, Filter::Nearest}}};
        pass({{{{image}}}}, {call});
        EXPECT_EQ(read(image), Texels(16, blue));
        EXPECT_EQ(read(layered)[11], clear) << "the other layers start at zero";
    }
}

TEST_F(Gfx, SamplersWrapAndReadMipLevelsAndAnEmptySlotReadsZeros) {
    const Texture source = device->createTexture({.width = 2, .height = 2, .levels = 2}), image = target();
    commands.copy(upload<Rgba>({red, blue, red, blue}), source, source.whole());
    commands.makeMipmaps(source);
    DrawCall call = cover(R"(layout(binding = 0) uniform sampler2D images[2];
                             void main() { color = texture(images[0], uv) + texture(images[1], vec2(2.0 * uv.x, 0.5)); })");
    const auto row = [&](Wrap wrap, float bias = 0) {
        const Sampler sampler{Filter::Nearest, Filter::Nearest, Filter::Nearest, wrap, {}, {}, {}, 1, bias};
        call.bindings[0] = {{}, {.texture = source, .sampler = sampler, .element = 1}};
        pass({{{{image}}}}, {call});
        Texels texels = read(image);
        texels.resize(4);
        return texels;
    };
    EXPECT_EQ(row(Wrap::Clamp), (Texels{red, blue, blue, blue}));
    EXPECT_EQ(row(Wrap::Repeat), (Texels{red, blue, red, blue}));
    EXPECT_EQ(row(Wrap::Mirror), (Texels{red, blue, blue, red}));
    EXPECT_EQ(row(Wrap::Zero), (Texels{red, blue, clear, clear}));
    EXPECT_NEAR(row(Wrap::Clamp, 1)[0][2], 128, 1);
}

TEST_F(Gfx, CompressedBlocksAreUploadedAsTheyAre) {
    const Texture source = device->createTexture({4, 4, Format::Bc1}), image = target();
    commands.copy(upload<std::uint16_t>({0x07e0, 0, 0, 0}), source, source.whole());
    DrawCall call = cover("layout(binding = 0) uniform sampler2D image; void main() { color = texture(image, uv); }");
    call.bindings[0] = {{.texture = source}};
    pass({{{{image}}}}, {call});
    EXPECT_EQ(read(image), Texels(16, green));
}

TEST_F(Gfx, SamplesAreResolvedWhenThePassEnds) {
    const Texture samples = device->createTexture({.width = 4, .height = 4, .samples = 4, .target = true});
    const Texture image = target();
    DrawCall half = fill({1, 0, 0, 0.5});
    half.state.alphaToCoverage = true;
    pass({{{.image = {samples}, .resolve = {image}}}}, {half});
    EXPECT_NEAR(read(image)[5][0], 128, 1);
}

TEST_F(Gfx, ADrawUsesTheRecordsAndTexelsThatADispatchWrote) {
    const Buffer records = device->createBuffer(sizeof(IndirectDraw));
    const Texture computed = device->createTexture({.storage = true}), image = target();
    Dispatch dispatch{.program = glsl::compileProgram({.compute = version + R"(
        layout(binding = 0) buffer Records { uvec4 record; };
        layout(binding = 1, rgba8) writeonly uniform image2D image;
        void main() { record = uvec4(3, 1, 0, 0); imageStore(image, ivec2(0), vec4(0, 1, 0, 1)); })"}),
                      .indirect = upload<std::uint32_t>({1, 1, 1})};
    dispatch.bindings[0] = {{0, records}, {1, {}, computed}};
    DrawCall call = cover("layout(binding = 1) uniform sampler2D image; void main() { color = texture(image, uv); }");
    call.bindings[0] = dispatch.bindings[0];
    call.indirect = records;
    commands.dispatch(dispatch);
    pass({{{{image}}}}, {call});
    EXPECT_EQ(read(image), Texels(16, green));
}

TEST_F(Gfx, OnlyStepsThatDependOnEachOtherHaveABarrierBetween) {
    const Texture atlas = target(), window = target();
    for (int x = 0; x < 4; ++x) commands.copy(upload<Rgba>({red}), atlas, {{x, 0, 1, 1}});
    commands.copy(upload<Rgba>({green}), atlas, {{0, 0, 1, 1}});
    DrawCall call = cover("layout(binding = 0) uniform sampler2D image; void main() { color = texture(image, uv); }");
    call.bindings[0] = {{.texture = atlas}};
    Texture canvas;
    for (int i = 0; i < 300; ++i) pass({{{{canvas = target()}}}}, {call});
    call.bindings[0] = {{.texture = canvas}};
    pass({{{{window}}}}, {call});

    std::vector<std::size_t> barriers;
    const CommandList& list = commands.finish();
    for (std::size_t step = 0; step < list.steps.size(); ++step)
        if (list.steps[step].barrier) barriers.push_back(step);
    EXPECT_EQ(barriers, (std::vector<std::size_t>{0, 4, 5, 305}));
    const Texels texels = read(window);
    EXPECT_EQ(texels[0], green);
    EXPECT_EQ(texels[1], red);
}

TEST_F(Gfx, TimestampsAreReadyOnceTheirSubmissionIs) {
    commands.timestamp();
    pass({{{{target()}}}}, {fill({})});
    EXPECT_EQ(commands.timestamp(), 1);
    const auto timings = commands.timings();
    EXPECT_FALSE(timings->ready);
    finish();
    queue->readTimings();
    ASSERT_TRUE(timings->ready);
    EXPECT_GT(timings->gpuMs.at(1), timings->gpuMs.at(0));
}

TEST_F(Gfx, APreparedPipelineIsCompiledWithoutASubmission) {
    static std::atomic<int> compiled;
    static const PFN_vkCreateGraphicsPipelines real = vkCreateGraphicsPipelines;
    vkCreateGraphicsPipelines = [](auto... arguments) {
        const VkResult result = real(arguments...);
        ++compiled;
        return result;
    };
    const DrawCall call = fill({1, 0, 0, 1});
    device->prepare(call, {{Format::Rgba8}});
    while (compiled == 0) std::this_thread::yield();
    const Texture image = target();
    pass({{{{image}}}}, {call});
    EXPECT_EQ(read(image)[0], red);
    EXPECT_EQ(compiled, 1);
    vkCreateGraphicsPipelines = real;
    // A program may be dropped while a worker has its pipeline.
    for (int i = 0; i < 4; ++i) device->prepare(fill({}), {{Format::Rgba8}});
}

TEST_F(Gfx, ASubmissionWithNoMemoryKeepsItsCopiesAndLeavesItsTargetsAlone) {
    const Texture image = target(Format::Rgba8, 1);
    commands.copy(upload<Rgba>({green}), image, image.whole());
    pass({{{{image}, Load::Discard}}}, {fill({1, 0, 0, 1})});
    Faults faults(VK_ERROR_OUT_OF_DEVICE_MEMORY);
    faults.on<&vkCreateImageView>();
    EXPECT_THROW(queue->submit(), OutOfMemory);
    faults.stop();
    queue->begin();
    EXPECT_EQ(read(image)[0], green);
}

TEST_F(Gfx, APooledTextureWhoseSizeKeepsChangingHoldsItsMemoryOnce) {
    TexturePool pool(device);
    const auto peak = [&](const auto& widthIn) {
        std::uint64_t most = 0;
        for (int frame = 0; frame < 12; ++frame) {
            pool.get({.width = widthIn(frame), .height = 2048, .target = true});
            queue->submit();
            queue->begin();
            pool.endFrame();
            most = std::max(most, device->memoryBytes());
        }
        return double(most);
    };
    const double steady = peak([](int) { return 4096; });
    EXPECT_LT(peak([](int frame) { return 4096 + 8 * frame; }), 1.3 * steady);
    EXPECT_LT(peak([](int frame) { return 4096 - frame % 4 * 200; }), 1.3 * steady);
}

// lavapipe caches nothing, so this stands in for a driver that does.
TEST_F(Gfx, WhatTheDriverCachedIsHandedBackInTheNextRun) {
    const files::TemporaryFolder home;
    const char* variable = onWindows ? "LOCALAPPDATA" : "XDG_CACHE_HOME";
    os::setVariable(variable, home.path());
    static std::string held;
    static const PFN_vkCreatePipelineCache create = vkCreatePipelineCache;
    const PFN_vkGetPipelineCacheData get = vkGetPipelineCacheData;
    vkCreatePipelineCache = [](VkDevice handle, const VkPipelineCacheCreateInfo* info, auto... rest) {
        held = info->initialDataSize ? std::string(static_cast<const char*>(info->pInitialData), info->initialDataSize)
                                     : "";
        const VkPipelineCacheCreateInfo empty{.sType = info->sType};
        return create(handle, &empty, rest...);
    };
    vkGetPipelineCacheData = [](VkDevice, VkPipelineCache, std::size_t* size, void* bytes) {
        *size = bytes ? held.copy(static_cast<char*>(bytes), *size) : held.size();
        return VK_SUCCESS;
    };
    const auto run = [](std::uint32_t gpuId, const std::string& compiled) {
        gpu::PipelineCache cache(gpu::Device::shared()->handle(), {.deviceID = gpuId});
        std::string given = held;
        held += compiled;
        cache.save();
        return given;
    };
    EXPECT_EQ(run(1, "sky"), "");
    EXPECT_EQ(run(1, " and sea"), "sky");
    EXPECT_EQ(run(2, "fog"), "");
    EXPECT_EQ(run(1, ""), "sky and sea");
    vkCreatePipelineCache = create, vkGetPipelineCacheData = get;
    os::setVariable(variable, std::nullopt);
}

TEST(PipelineCache, ADamagedFileReadsAsEmpty) {
    const std::string path = testing::TempDir() + "corsac_pipelines/cache";
    EXPECT_EQ(gpu::readCacheFile(path), "");
    gpu::writeCacheFile(path, "compiled");
    EXPECT_EQ(gpu::readCacheFile(path), "compiled");
    std::ofstream(path, std::ios::app) << '!';
    EXPECT_EQ(gpu::readCacheFile(path), "");
    EXPECT_NO_THROW(gpu::writeCacheFile(path + "/below a file", "compiled"));
    std::filesystem::remove_all(testing::TempDir() + "corsac_pipelines");
}

}  // namespace
}  // namespace corsac::gfx
