#include "api/drawing.hpp"

#include <corsac/font.hpp>

using namespace corsac;

namespace {

using Sharing = Drawing;

constexpr const char* picture = "examples/3d/animated_model/Textures/colormap.png";
constexpr const char* typeface = "examples/halfpipe/art/OpenSans-ExtraBoldItalic.ttf";

}  // namespace

TEST_F(Sharing, EachUserOfAnImageHasItsOwnOrigin) {
    const Texture before = assets.image(picture);
    Texture moved = assets.image(picture);
    moved.setOrigin(1, 2);
    const Vec2 center{before.width() / 2.0, before.height() / 2.0};
    EXPECT_EQ(moved.origin(), (Vec2{1, 2}));
    EXPECT_EQ(before.origin(), center);
    EXPECT_EQ(assets.image(picture).origin(), center);
    EXPECT_EQ(moved.layer(), before.layer());
    moved.release();
    EXPECT_FALSE(before);
}

TEST_F(Sharing, AFontIsForgottenOnlyIfNobodyHoldsItOrHasChangedIt) {
    const Font held = assets.font(10);
    const std::weak_ptr dropped = assets.font(11).data(), changed = assets.font(12).data();
    assets.font(12).setFallbacks(std::array{assets.font(typeface)});
    for (int frame = 0; frame < 200; ++frame) assets.font(20 + frame / 100.0);
    EXPECT_TRUE(dropped.expired());
    EXPECT_EQ(assets.font(10), held);
    EXPECT_EQ(assets.font(12).data(), changed.lock());
}
