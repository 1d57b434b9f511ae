#include "api/drawing.hpp"

#include <corsac/error.hpp>
#include <corsac/post.hpp>
#include <corsac/raw_draw.hpp>

using namespace corsac;

namespace {

constexpr const char* vertexText = R"(#version 460
layout(location = 0) in vec2 position;
layout(location = 0) out vec2 uv;
layout(push_constant) uniform Values { mat4 toClip; vec4 color; };
void main() {
    uv = position * 0.5 + 0.5;
    gl_Position = toClip * vec4(position, 0.0, 1.0);
})";

constexpr const char* plainText = R"(#version 460
layout(push_constant) uniform Values { mat4 toClip; vec4 color; };
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
void main() { first = color; second = -2.0 * color; })";

constexpr const char* texturedText = R"(#version 460
layout(location = 0) in vec2 uv;
layout(set = 0, binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;
void main() { color = texture(image, uv); })";

constexpr std::array<float, 8> corners{-1, -1, 1, -1, -1, 1, 1, 1};
constexpr std::array<std::uint16_t, 6> twoTriangles{0, 1, 2, 2, 1, 3};

template <class Values>
std::span<const std::byte> bytesOf(const Values& values) {
    return std::as_bytes(std::span(&values, 1));
}

struct Values {
    Mat4 toClip;
    gfx::Float4 color;
};

class Raw : public Drawing {
protected:
    gfx::DrawCall cover(const Rgba& color, const Mat4& toClip = {}) const {
        gfx::DrawCall call{.program = plain,
                           .layout = {{{.stride = 8}}, {{.location = 0, .components = 2}}},
                           .vertices = {raw.copy(bytesOf(corners))},
                           .indices = raw.copy(bytesOf(twoTriangles)),
                           .indexType = gfx::IndexType::Uint16,
                           .count = 6};
        call.push.set(Values{toClip, {float(color[0]) / 255, float(color[1]) / 255, float(color[2]) / 255, 1}});
        return call;
    }

    gfx::DrawCall show(const gfx::Texture& texture, int x) const {
        gfx::DrawCall call = cover(black);
        call.program = textured;
        call.bindings[0] = {{.binding = 0, .texture = texture}};
        call.viewport = {x, 0, 1, 8};
        return call;
    }

    template <class Body>
    static void refuses(std::string_view text, const Body& body) {
        try {
            body();
            ADD_FAILURE() << "no error with: " << text;
        } catch (const Error& error) {
            EXPECT_NE(std::string_view(error.what()).find(text), std::string_view::npos) << error.what();
        }
    }

    RawDraw raw{draw};
    gfx::Program plain = raw.createProgram({"plain", vertexText, plainText});
    gfx::Program textured = raw.createProgram({"textured", vertexText, texturedText});
};

TEST_F(Raw, StandsBetweenShapesUnderTheViewportAndClip) {
    render([&] {
        draw.setColor(1, 0, 0);
        draw.rect(0, 0, 16, 8);
        draw.beginView({.viewport = Rect{4, 0, 8, 4}});
        EXPECT_EQ(raw.pixelSize(), (Size{8, 4}));
        draw.setClip(0, 0, 6, 4);
        raw.draw(cover(green));
        draw.setColor(0, 0, 1);
        draw.rect(0, 0, 2, 4);
        gfx::DrawCall corner = cover(black);
        corner.scissor = {1, 0, 100, 1};
        raw.draw(corner);
    });
    EXPECT_EQ(at(3, 1), red);
    EXPECT_EQ(at(4, 3), blue);
    EXPECT_EQ(at(5, 3), black);
    EXPECT_EQ(at(9, 2), green);
    EXPECT_EQ(at(10, 3), red);
    EXPECT_EQ(at(7, 4), red);
    EXPECT_EQ(draw.stats().drawCalls, 4);
}

TEST_F(Raw, SharesDepthWithSolidsFarFromTheOriginAndUnderPost) {
    for (const bool posted : {false, true}) {
        render([&] {
            if (posted) draw.setPost({});
            draw.setCamera({.position = {1e7, 0, 5}, .target = {1e7, 0, 0}, .orthoHeight = 2});
            draw.setColor(1, 0, 0);
            draw.cube(1e7 - 1, 0, 1);
            gfx::DrawCall wall = cover(green, raw.toClip({1e7, 0.5, 0}));
            wall.state = {.depthTest = gfx::Compare::GreaterEqual, .depthWrite = true};
            raw.draw(wall);
            draw.setColor(0, 0, 1);
            draw.cube(1e7 + 1, 0, -1);
        });
        EXPECT_EQ(at(5, 4), red);
        EXPECT_EQ(at(10, 4), green);
        EXPECT_EQ(at(13, 4), blue);
        EXPECT_EQ(at(8, 7), green);
        EXPECT_EQ(at(8, 0), black);
    }
}

TEST_F(Raw, DrawsAndObeysMasksAndHasTheStencilOtherwise) {
    render([&] {
        gfx::DrawCall left = cover(red);
        left.viewport = {0, 0, 4, 8};
        draw.beginMask();
        raw.draw(left);
        draw.endMask({.invert = true});
        raw.draw(cover(green));
        left.state.stencil = {.onPass = gfx::StencilOp::Replace, .reference = 6};
        refuses("call clearMask first", [&] { raw.draw(left); });
        draw.clearMask();
        left.viewport = {12, 0, 4, 8};
        raw.draw(left);
        gfx::DrawCall inside = cover(blue);
        inside.state.stencil = {.test = gfx::Compare::Equal, .reference = 6};
        raw.draw(inside);
    });
    EXPECT_EQ(at(1, 4), black);
    EXPECT_EQ(at(8, 4), green);
    EXPECT_EQ(at(13, 4), blue);
}

TEST_F(Raw, UpdatesTakeEffectInOrder) {
    const gfx::Texture own = raw.createTexture({.width = 2, .height = 2, .levels = 2});
    Texture texture = assets.texture(1, 1, red);
    const Canvas canvas = assets.canvas(1, 1);
    const gfx::Texture ofDropped = raw.textureOf(assets.texture(1, 1, blue));
    const gfx::Buffer vertices = raw.createBuffer(sizeof corners);
    render([&] {
        raw.update(own, bytesOf(std::array{red, red, red, red}), own.whole());
        raw.makeMipmaps(own);
        raw.draw(show(own, 0));
        raw.update(own, bytesOf(green), own.whole(1));
        raw.draw(show(own, 1));

        raw.draw(show(raw.textureOf(texture), 2));
        texture.update(green);
        raw.draw(show(raw.textureOf(texture), 3));
        raw.draw(show(ofDropped, 4));

        draw.beginView({.canvas = canvas, .clear = Color{0, 0, 1}});
        draw.endView();
        raw.draw(show(raw.textureOf(canvas), 5));

        gfx::DrawCall call = show(own, 6);
        call.vertices[0] = vertices;
        raw.draw(call);
        raw.update(vertices, bytesOf(corners));
        call.viewport->x = 7;
        raw.draw(call);
    });
    const std::array wanted{red, green, red, green, blue, blue, black, green};
    for (int x = 0; x < 8; ++x) EXPECT_EQ(at(x, 4), wanted[x]) << x;
}

TEST_F(Raw, KeepsUpdatesFromAFrameThatWasDropped) {
    const gfx::Texture own = raw.createTexture({});
    draw.beginFrame();
    raw.draw(show(own, 0));
    raw.update(own, bytesOf(green), own.whole());
    render([&] { raw.draw(show(own, 1)); });
    EXPECT_EQ(at(0, 4), black);
    EXPECT_EQ(at(1, 4), green);
}

TEST_F(Raw, WritesSeveralCanvasesFromIndirectRecords) {
    const Canvas first = assets.canvas(1, 1), second = assets.canvas(1, 1, {.format = CanvasFormat::Rg32f});
    render([&] {
        draw.beginView({.canvases = {first, second}});
        gfx::DrawCall call = cover(red);
        call.indices = raw.createBuffer(bytesOf(twoTriangles));
        call.indirect = raw.copy(bytesOf(std::array<gfx::IndexedIndirectDraw, 2>{{{3, 1, 0, 0, 0}, {3, 1, 3, 0, 0}}}));
        raw.draw(call);
    });
    EXPECT_EQ(first.readFloats().rgba, (std::vector<float>{1, 0, 0, 1}));
    EXPECT_EQ(second.readFloats().rgba, (std::vector<float>{-2, 0, 0, 1}));
}

TEST_F(Raw, RefusesABadCallAndTheFrameGoesOn) {
    Draw other({.width = 1, .height = 1});
    const Canvas canvas = assets.canvas(4, 4), depth = assets.canvas(4, 4, {.format = CanvasFormat::Depth});
    const auto refusesCall = [&](std::string_view text, const auto& change) {
        gfx::DrawCall call = cover(red);
        change(call);
        refuses(text, [&] { raw.draw(call); });
    };
    const auto withRecord = [&](gfx::IndexedIndirectDraw record) {
        return [this, record](gfx::DrawCall& call) {
            call.indices = raw.createBuffer(bytesOf(twoTriangles));
            call.indirect = raw.copy(bytesOf(record));
        };
    };
    render([&] {
        raw.draw(cover(green));
        refusesCall("has no program", [](auto& call) { call.program = {}; });
        refusesCall("has no attribute there", [](auto& call) { call.layout = {}; });
        refusesCall("nothing is bound to image", [&](auto& call) { call.program = textured; });
        refusesCall("reads vertex 4", [](auto& call) { call.baseVertex = 1; });
        refusesCall("below 0", [](auto& call) { call.baseVertex = -1; });
        refusesCall("give it at least 14", [](auto& call) { call.count = 7; });
        refusesCall("draw fewer", [](auto& call) { call.instances = UINT32_MAX; });
        refusesCall("keep it inside", [](auto& call) { call.indices.offset += 4096; });
        refusesCall("keep each side", [](auto& call) { call.viewport = gfx::PixelRect{0, 0, 1 << 30, 1}; });
        refusesCall("another Draw", [&](auto& call) { call.vertices[0] = RawDraw(other).createBuffer(32); });
        refusesCall("the slice holds 6", withRecord({3, 1, 4, 0, 0}));
        refusesCall("reads vertex 1003", withRecord({6, 1, 0, 1000, 0}));
        gfx::DrawCall away = cover(red);
        away.viewport = {INT32_MAX, INT32_MIN, 8, 8};
        raw.draw(away);

        draw.beginView({.canvas = canvas, .depth = depth});
        for (const Canvas& target : {canvas, depth})
            refuses("which its pass draws into", [&] { raw.draw(show(raw.textureOf(target), 0)); });
    });
    EXPECT_EQ(at(8, 4), green);
    // The first call, and the one that fills the new depth canvas with its far distance.
    EXPECT_EQ(draw.stats().drawCalls, 2);
}

TEST_F(Raw, ChecksIndicesAgainAfterAnUpdate) {
    gfx::DrawCall call = cover(red);
    call.indices = raw.createBuffer(600);
    call.count = 300;
    render([&] {
        raw.draw(call);
        raw.update(call.indices.buffer, bytesOf(std::uint16_t{65535}), 598);
        refuses("reads vertex 65535", [&] { raw.draw(call); });
    });
}

TEST_F(Raw, RefusesBadResources) {
    const gfx::Texture texture = raw.createTexture({.width = 2, .height = 2});
    refuses("pass 16", [&] { raw.update(texture, bytesOf(red), texture.whole()); });
    refuses("are not in level 0", [&] { raw.update(texture, bytesOf(red), {{2, 0, 1, 1}}); });
    refuses("came from textureOf", [&] { raw.makeMipmaps(raw.textureOf(assets.canvas(1, 1))); });
    refuses("keep them inside", [&] { raw.update(raw.createBuffer(4), bytesOf(red), 1); });
    refuses("is empty", [&] { raw.update(gfx::Buffer(), bytesOf(red)); });
    refuses("pass 1 to", [&] { raw.createBuffer(UINT64_MAX); });
    refuses("pass 1 to", [&] { raw.copy({}); });
    refuses("cannot draw into the format bc1",
            [&] { raw.createTexture({.format = gfx::Format::Bc1, .target = true}); });

    const auto compiles = [&](const std::string& text) { return [this, text] { raw.createProgram({"mine", text}); }; };
    refuses("mine:2", compiles("#version 460\nvoid main() { nothing(); }"));
    refuses("over 256 KiB", compiles(std::string(300000, ' ')));
    refuses("over the limit", compiles("#version 460\nvoid main() { float big[99999999]; big[0] = 1.0; }"));
    std::string doubling = "#version 460\n#define M0 x\n";
    for (int i = 1; i < 40; ++i)
        doubling +=
            "#define M" + std::to_string(i) + " M" + std::to_string(i - 1) + " M" + std::to_string(i - 1) + "\n";
    refuses("tokens", compiles(doubling + "M39"));
}

}  // namespace
