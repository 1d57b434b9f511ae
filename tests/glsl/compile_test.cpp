#include "glsl/compile.hpp"

#include <gtest/gtest.h>

namespace corsac::glsl {

namespace {

using Scalar = draw::Uniform::Scalar;

std::string faultOf(const std::string& text, bool isMaterial = false) {
    try {
        compile({"game.glsl", text, isMaterial});
    } catch (const std::exception& error) {
        return error.what();
    }
    return "";
}

TEST(Compile, TellsBoolsFromUintsHoweverTheyAreDeclared) {
    const draw::Program program = compile({"game.glsl", R"(
        #define FLAG bool
        struct Inner { uint on; bvec2 axes, others[2]; };
        uniform struct Outer { bool on; Inner inner; } outer;
        uniform FLAG first, second;
        uniform uint third;
        void post(inout Post p) { bool third = true; })"});
    for (const char* name : {"outer.on", "outer.inner.axes", "outer.inner.others", "first", "second"})
        EXPECT_EQ(program.uniforms.at(name).scalar, Scalar::Bool) << name;
    for (const char* name : {"outer.inner.on", "third"})
        EXPECT_EQ(program.uniforms.at(name).scalar, Scalar::Uint) << name;
    EXPECT_EQ(program.uniforms.at("outer.inner.others").offset, 32U);
}

TEST(Compile, WritesOnlyTheCanvasesWhoseFieldsOfSurfaceAreUsed) {
    const draw::Program program = compile({"game.glsl", R"(
        struct Palette { vec4 color2; };
        uniform Palette palette;
        void surface(inout Surface s) { s.color4.rg = palette.color2.rg; })"});
    EXPECT_EQ(program.moreColors, 1U << 3);
}

TEST(Compile, NumbersAttributesInTheOrderOfTheirDeclarations) {
    const draw::Program program = compile({"game.glsl", R"(
        attribute uvec2 first;
        attribute int second, third;
        void vertex(inout Vertex v) { v.data.x = float(third + second) + float(first.x); })",
                                           true});
    ASSERT_EQ(program.attributes.size(), 3U);
    EXPECT_EQ(program.attributes[0].name, "first");
    EXPECT_EQ(program.attributes[0].scalar, gfx::Scalar::Uint);
    EXPECT_EQ(program.attributes[2].name, "third");
    EXPECT_EQ(program.attributes[2].location, program.attributes[0].location + 2);
}

TEST(Compile, CountsLinesPastCommentsAndMacros) {
    const std::string before = "/* one\ntwo */\n#define LONG(a, \\\n b) a b\nLONG(uniform,\nfloat u;)\n#if 0\n#endif\n";
    EXPECT_NE(faultOf(before + "uniform double d;").find("game.glsl:9: d has a type"), std::string::npos);
    EXPECT_NE(faultOf(before + "void post() {}").find("game.glsl:9: post has other"), std::string::npos);
    EXPECT_NE(faultOf(before + "attribute float a;\nvoid surface(inout Surface s) {\ns.color.r = a; }", true)
                  .find("game.glsl:11: a is an attribute"),
              std::string::npos);
}

}  // namespace

}  // namespace corsac::glsl
