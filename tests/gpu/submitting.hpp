#pragma once

// A queue with validation on, small programs, and ways to look at what they make.

#include "base/settings.hpp"
#include "gfx/stream.hpp"
#include "glsl/program.hpp"
#include "gpu/devices.hpp"
#include "gpu/open.hpp"
#include "support/expect.hpp"
#include "support/system.hpp"

#include <gtest/gtest.h>

namespace corsac::gfx {

using Rgba = std::array<std::uint8_t, 4>;
inline constexpr Rgba clear{}, red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255};

class Submitting : public testing::Test {
protected:
    static void SetUpTestSuite() {
        settings().validate = canValidate;
        device = gpu::openQueue()->device();
    }
    static void TearDownTestSuite() { device.reset(); }
    void TearDown() override { EXPECT_EQ(gpu::validationMessageCount(), 0); }

    static Program program(const std::string& vertex, const std::string& fragment) {
        return glsl::compileProgram({"test", version + vertex, version + fragment});
    }
    // One triangle over the target, at the depth in constant 0, with `uv` from its top left.
    static DrawCall cover(const std::string& fragment) {
        return {.program = program(R"(
                    layout(constant_id = 0) const float depth = 0.0;
                    layout(location = 0) out vec2 uv;
                    void main() {
                        uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
                        gl_Position = vec4(uv * 2.0 - 1.0, depth, 1.0);
                    })",
                                   "layout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;" + fragment),
                .count = 3};
    }
    static DrawCall fill(const Float4& color) {
        DrawCall call = cover("layout(push_constant) uniform P { vec4 given; }; void main() { color = given; }");
        call.push.set(color);
        return call;
    }
    static Texture target(Format format = Format::Rgba8, int side = 4) {
        return device->createTexture({.width = side, .height = side, .format = format, .target = true});
    }
    template <class T>
    Slice upload(const std::vector<T>& items) {
        return stream.copy(std::span(items)).part(0, items.size() * sizeof(T));
    }

    void pass(const Pass& targets, const std::vector<DrawCall>& calls) {
        commands.beginPass(targets);
        for (const DrawCall& call : calls) commands.draw(call);
        commands.endPass();
    }
    void finish() {
        queue->submit();
        device->waitFor(queue->lastSerial());
        queue->begin();
    }
    // Submits what is recorded, and gives the texels, each as a T.
    template <class T = Rgba>
    std::vector<T> read(const Texture& texture, int level = 0) {
        const Region whole = texture.whole(level);
        const std::size_t count = std::size_t(whole.rect.width) * whole.rect.height * whole.layers;
        const Slice buffer = device->createBuffer(count * sizeof(T), Memory::Readback);
        commands.copy(texture, whole, buffer);
        finish();
        return {buffer.as<T>(), buffer.as<T>() + count};
    }

    static inline const std::string version = "#version 460\n";
    static inline DevicePtr device;
    std::unique_ptr<Queue> queue = gpu::openQueue();
    Commands& commands = queue->begin();
    Stream stream{device};
};

}  // namespace corsac::gfx
