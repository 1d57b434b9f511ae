#include "drawing.hpp"

#include <corsac/error.hpp>
#include <corsac/post.hpp>

using PostProcessing = Drawing;

TEST_F(PostProcessing, GradesTheSceneAndNotTheOverlay) {
    draw.setPost({.width = 4, .filter = corsac::Filter::Nearest, .contrast = -1, .palette = {{0, 0, 0}, {0, 1, 0}}});
    render([&] {
        draw.rect(0, 0, 7, 8);
        draw.beginOverlay();
        draw.setColor(1, 0, 0);
        draw.rect(15, 0, 1, 1);
    });
    EXPECT_EQ(at(7, 0), black);
    EXPECT_EQ(at(14, 0), green);
    EXPECT_EQ(at(15, 0), red);
    draw.clearPost();
    render([] {});
    EXPECT_EQ(at(14, 0), black);
}

TEST_F(PostProcessing, RefusesEmptyHandles) {
    EXPECT_THROW(draw.setPost({.lut = corsac::Lut{}}), corsac::Error);
    EXPECT_THROW(draw.setPost({.shader = corsac::Shader{}}), corsac::Error);
}
