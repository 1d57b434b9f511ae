#pragma once

// A small headless Draw with validation on, and ways to look at its pixels.

#include "base/settings.hpp"
#include "gpu/devices.hpp"
#include "support/system.hpp"

#include <corsac/assets.hpp>
#include <corsac/draw.hpp>

#include <gtest/gtest.h>

using Rgba = std::array<std::uint8_t, 4>;

inline constexpr Rgba black{0, 0, 0, 255}, red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255};

// From the origin to 1, 1.
inline constexpr std::array<float, 32> squareVertices{0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 0, 1, 1, 1,
                                                      1, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0};
inline constexpr std::array<std::uint32_t, 6> squareIndices{0, 1, 2, 0, 2, 3};

class Drawing : public testing::Test {
protected:
    static void SetUpTestSuite() {
        corsac::settings().validate = canValidate;
        keepsTheDevice.emplace();
    }
    static void TearDownTestSuite() { keepsTheDevice.reset(); }
    void TearDown() override { EXPECT_EQ(corsac::gpu::validationMessageCount(), 0); }

    template <class Body>
    void render(const Body& body) {
        draw.beginFrame();
        draw.setClearColor(0, 0, 0);
        body();
        draw.endFrame();
        shown = draw.capturePixels().value();
    }

    // From the bottom left, as in 2D drawing.
    Rgba at(int x, int y) const {
        const std::size_t first = 4 * std::size_t((shown.height - 1 - y) * shown.width + x);
        return {shown.rgba.at(first), shown.rgba.at(first + 1), shown.rgba.at(first + 2), shown.rgba.at(first + 3)};
    }

    static inline std::optional<corsac::Draw> keepsTheDevice;
    corsac::Draw draw{{.width = 16, .height = 8}};
    corsac::Assets assets{draw};
    corsac::Pixels shown;
};
