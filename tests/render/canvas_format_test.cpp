#include "draw2d/canvas_format.hpp"

#include <gtest/gtest.h>

using namespace corsac;

namespace {

std::string refusalOf(const gfx::FormatSupport& support, const CanvasOptions& options) {
    gfx::DeviceInfo device{.name = "Tiny"};
    device.formats.fill(support);
    try {
        render::checkCanvasFormat(device, options);
        return "";
    } catch (const Error& error) {
        const std::string text = error.what();
        return text.substr(0, text.find_first_of(",;"));
    }
}

TEST(CanvasFormat, SaysWhatTheDeviceLacks) {
    constexpr gfx::FormatSupport unblended{.filtered = true, .target = true};
    EXPECT_EQ(refusalOf({}, {.format = CanvasFormat::Rg32f}), "assets:canvas: Tiny cannot draw into the format rg32f");
    EXPECT_EQ(refusalOf(unblended, {.format = CanvasFormat::Rgba32f}),
              "assets:canvas: Tiny cannot blend the format rgba32f");
    EXPECT_EQ(refusalOf({.target = true, .blended = true}, {.format = CanvasFormat::R32f}),
              "assets:canvas: Tiny cannot filter the format r32f");
    EXPECT_EQ(refusalOf(unblended, {.format = CanvasFormat::Depth}), "");
    EXPECT_EQ(refusalOf(unblended, {.mipmaps = true, .format = CanvasFormat::Depth}),
              "assets:canvas: Tiny cannot make mipmaps of the format r32f");
}

}  // namespace
