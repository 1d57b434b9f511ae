// Impossible combinations. Each test ends by submitting what was recorded around them, under validation.

#include "gpu/submitting.hpp"

namespace corsac::gfx {
namespace {

class Refusal : public Submitting {
protected:
    void TearDown() override {
        finish();
        Submitting::TearDown();
    }
    testing::AssertionResult refuses(const char* message, const TextureOptions& options) {
        return failsWith(message, [&] { device->createTexture(options); });
    }
    testing::AssertionResult refuses(const char* message, const Pass& targets) {
        return failsWith(message, [&] { commands.beginPass(targets); });
    }
    testing::AssertionResult refuses(const char* message, const DrawCall& call) {
        return failsWith(message, [&] { commands.draw(call); });
    }
};

TEST_F(Refusal, Textures) {
    EXPECT_TRUE(refuses("cannot draw into the format bc1", TextureOptions{4, 4, Format::Bc1, {}, 1, 1, 1, true, true}));
    EXPECT_TRUE(refuses("cannot make the 0x1 rgba8 2D texture; give it sides of 1 to", TextureOptions{0}));
    EXPECT_TRUE(refuses("6 square layers", TextureOptions{4, 2, Format::R8, TextureKind::Cube}));
    EXPECT_TRUE(refuses("4 mip levels, so give it 1 to 3", TextureOptions{.width = 4, .levels = 4}));
    EXPECT_TRUE(refuses("cannot draw with 3 samples", TextureOptions{.samples = 3, .target = true}));
    EXPECT_TRUE(refuses("cannot compute into", TextureOptions{.format = Format::Depth32f, .storage = true}));
}

TEST_F(Refusal, Passes) {
    const Texture image = target(), depth = target(Format::Depth32f);
    const Texture samples = device->createTexture({.width = 4, .height = 4, .samples = 4, .target = true});
    EXPECT_TRUE(refuses("has no target", Pass{}));
    EXPECT_TRUE(refuses("targets of 4x4 and of 8x8", Pass{{{{image}}, {{target(Format::R8, 8)}}}}));
    EXPECT_TRUE(refuses("with 4 and with 1 samples", Pass{{{{samples}}}, {{depth}}}));
    EXPECT_TRUE(refuses("one pass twice", Pass{{{{image}}, {{image}}}}));
    EXPECT_TRUE(refuses("use a colour format", Pass{{{{depth}}}}));
    EXPECT_TRUE(refuses("target = true", Pass{{{{device->createTexture({})}}}}));
    EXPECT_TRUE(refuses("no layer 1", Pass{{{{image, 1}}}}));
    EXPECT_TRUE(refuses("cannot be resolved", Pass{{{.image = {samples}, .resolve = {target(Format::R8)}}}}));
    EXPECT_TRUE(refuses("outside a pass", fill({})));
}

TEST_F(Refusal, StateThatThePassOrProgramCannotServe) {
    commands.beginPass({{{{target()}}}});
    DrawCall call = fill({});
    call.state = {.depthWrite = true};
    EXPECT_TRUE(refuses("no depth target", call));
    call.state = {.stencil = {Compare::Equal}};
    EXPECT_TRUE(refuses("uses the stencil", call));
    call.state = {Topology::Points};
    EXPECT_TRUE(refuses("set gl_PointSize", call));
    call = {.program =
                program("void main() {}", "layout(location = 0) out vec3 color; void main() { color = vec3(1); }"),
            .state = {.alphaToCoverage = true},
            .count = 3};
    EXPECT_TRUE(refuses("no alpha for alphaToCoverage", call));
    EXPECT_TRUE(refuses("has no program", DrawCall{.count = 3}));
    commands.endPass();
    commands.beginPass({{{{target(Format::R32ui)}}}});
    EXPECT_TRUE(refuses("writes color as float, and its target is r32ui", fill({})));
}

TEST_F(Refusal, LayoutsAndVertices) {
    commands.beginPass({{{{target()}}}});
    DrawCall call{.program =
                      program("layout(location = 1) in vec4 at; void main() { gl_Position = at; }", "void main() {}"),
                  .count = 3};
    EXPECT_TRUE(refuses("reads at at location 1, and the vertex layout has no attribute there", call));
    call.layout = {{{16}}, {{1, Component::Int32}}};
    EXPECT_TRUE(refuses("as float, and the vertex layout gives int", call));
    call.layout = {{{16}}, {{1}}};
    EXPECT_TRUE(refuses("no buffer for vertices", call));
    call.vertices[0] = upload(std::vector<float>(8));
    EXPECT_TRUE(refuses("has 32 bytes; give it at least 48", call));
    call.indices = upload<std::uint32_t>({0, 1});
    EXPECT_TRUE(refuses("indices has 8 bytes; give it at least 12", call));
    call.indirect = upload(std::vector<std::uint32_t>(6));
    EXPECT_TRUE(refuses("pass the whole buffer", call));
    call.indices = call.indices.buffer;
    EXPECT_TRUE(refuses("whole records of 20", call));
    EXPECT_TRUE(failsWith("a vertex has 12", [] { VertexLayout({{12}}, {{0}}); }));
    EXPECT_TRUE(failsWith("give each its own", [] { VertexLayout({{16}}, {{0}, {0}}); }));
}

TEST_F(Refusal, Bindings) {
    const Texture image = target(), cube = device->createTexture({.kind = TextureKind::Cube});
    DrawCall call = cover(R"(layout(binding = 0) uniform Values { vec4 tint; mat4 turn; };
                             layout(binding = 1) uniform sampler2D picture;
                             void main() { color = turn * tint * texture(picture, uv); })");
    const Slice values = upload(std::vector<float>(20));
    commands.beginPass({{{{image}}}});
    const auto with = [&](const Bindings& bindings) {
        call.bindings[0] = bindings;
        return call;
    };
    EXPECT_TRUE(refuses("give bindings for set 0", call));
    EXPECT_TRUE(refuses("nothing is bound to picture", with({{0, values}})));
    EXPECT_TRUE(refuses("Values in the program 'test' takes a buffer", with({{0, {}, cube}, {1}})));
    EXPECT_TRUE(refuses("has 16 bytes; give it at least 80", with({{0, values.part(0, 16)}, {1}})));
    EXPECT_TRUE(refuses("bind a 2D texture", with({{0, values}, {1, {}, cube}})));
    EXPECT_TRUE(refuses("holds floats", with({{0, values}, {1, {}, target(Format::R32ui)}})));
    EXPECT_TRUE(refuses("which its pass draws into", with({{0, values}, {1, {}, image}})));
    EXPECT_TRUE(refuses("which its pass draws into", call));
    commands.draw(with({{0, values}, {1}}));
}

TEST_F(Refusal, Copies) {
    const Texture image = target();
    const Slice bytes = upload(std::vector<Rgba>(15));
    EXPECT_TRUE(failsWith("give it at least 64", [&] { commands.copy(bytes, image, image.whole()); }));
    EXPECT_TRUE(failsWith("are not in level 0", [&] { commands.copy(bytes, image, {{3, 3, 2, 1}}); }));
    EXPECT_TRUE(failsWith("overlaps itself", [&] { commands.copy(bytes.part(0, 8), bytes.part(4, 8)); }));
    EXPECT_TRUE(
        failsWith("one format", [&] { commands.copy(image, image.whole(), target(Format::R8), image.whole()); }));
}

TEST_F(Refusal, Programs) {
    EXPECT_TRUE(failsWith("test:2: 'oops'", [] { program("void main() { oops; }", "void main() {}"); }));
    EXPECT_TRUE(failsWith("reads shade as 4 floats at location 2, and its vertex stage has no such output",
                          [] { program("void main() {}", "layout(location = 2) in vec4 shade; void main() {}"); }));
    EXPECT_TRUE(failsWith("declare it readonly",
                          [] { cover("layout(binding = 0) buffer B { vec4 kept; }; void main() { color = kept; }"); }));
    EXPECT_TRUE(failsWith("gives second an index", [] {
        cover("layout(location = 0, index = 1) out vec4 second; void main() { color = second = vec4(1); }");
    }));
    EXPECT_TRUE(failsWith("do without gl_SampleID", [] { cover("void main() { color = vec4(gl_SampleID); }"); }));
    const std::vector<std::uint32_t> words = fill({}).program.data()->vertex;
    EXPECT_TRUE(failsWith("is not of that stage", [&] { Program({.compute = words}); }));
    EXPECT_TRUE(failsWith("not whole SPIR-V", [&] { Program({.vertex = std::span(words).first(6)}); }));
}

TEST_F(Refusal, ReflectionGivesTheNamesAndPlacesThatBindingsNeed) {
    const Program made = cover(R"(struct Lamp { vec3 at; float reach; };
        layout(set = 2, binding = 3) uniform Values { float gain; mat3 turn; Lamp lamp; ivec2 cells[3]; };
        layout(binding = 0) uniform sampler2D unread;
        void main() { color = vec4(gain); })")
                             .program;
    EXPECT_EQ(made.slot("unread"), nullptr);
    const Slot* slot = made.slot("Values");
    ASSERT_NE(slot, nullptr);
    EXPECT_EQ(std::tuple(slot->set, slot->binding, slot->bytes), std::tuple(2, 3, 128));
    std::vector<std::tuple<std::string, int, int, int, int>> members;
    for (const Member& member : slot->members)
        members.emplace_back(member.name, member.offset, member.rows, member.columns, member.elements);
    EXPECT_EQ(members, (decltype(members){{"gain", 0, 1, 1, 1},
                                          {"turn", 16, 3, 3, 1},
                                          {"lamp.at", 64, 3, 1, 1},
                                          {"lamp.reach", 76, 1, 1, 1},
                                          {"cells", 80, 2, 1, 3}}));
}

}  // namespace
}  // namespace corsac::gfx
