#include "api/drawing.hpp"

#include <corsac/error.hpp>
#include <corsac/loader.hpp>
#include <corsac/profiler.hpp>

using namespace corsac;

namespace {

using Loading = Drawing;
using Profiling = Drawing;

constexpr const char* image = "examples/3d/animated_model/Textures/colormap.png";
constexpr const char* character = "examples/3d/animated_model/character.glb";

}  // namespace

TEST_F(Loading, EndsInTheCacheOfAssets) {
    Loader loader(assets);
    const Load<Texture> texture = loader.image(image);
    const Load<Model> robot = loader.model(character);
    const Load<Sound> missing = loader.sound("absent.wav");
    while (!loader.isDone()) render([] {});
    EXPECT_EQ(texture.get().layer(), assets.image(image).layer());
    EXPECT_EQ(robot.get().data(), assets.model(character).data());
    EXPECT_EQ(loader.errors(), std::vector{missing.error().value()});
    EXPECT_THROW(missing.get(), Error);
}

TEST_F(Loading, MayOutliveItsAssets) {
    Loader loader;
    Load<Model> robot;
    EXPECT_THROW(loader.model(character), Error);
    EXPECT_THROW(robot.get(), Error);
    {
        Assets brief(draw);
        loader = Loader(brief, {.bytesPerFrame = 1 << 16});
        robot = loader.model(character);
        render([] {});
        ASSERT_FALSE(robot.isDone());
    }
    render([] {});
    EXPECT_TRUE(loader.isDone());
    robot.cancel();
    EXPECT_THROW(robot.get(), Error);
    EXPECT_THROW(loader.image(image), Error);
}

TEST_F(Profiling, GivesPassesAndBreaks) {
    draw.setProfiling(true);
    render([&] {
        draw.rect(0, 0, 4, 4);
        draw.setBlend(Blend::Multiply);
        draw.rect(0, 0, 4, 4);
    });
    const FrameProfile profile = draw.profile();
    ASSERT_EQ(profile.passes.size(), 2);
    EXPECT_EQ(profile.passes[1].name, "scene");
    EXPECT_EQ(profile.passes[1].drawCalls, 2);
    ASSERT_EQ(profile.breaks.size(), 1);
    EXPECT_EQ(profile.breaks[0].reason, "blend");
}
