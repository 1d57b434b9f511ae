#pragma once

// The records that shaders read. shaders/records.glsl has the same layouts.

#include <array>
#include <cstdint>

namespace corsac::draw {

using uint = std::uint32_t;
#include "frame/flags.inc"

// A parallelogram, as the corner at its texture's bottom left and its two sides; or the three points of a triangle.
struct Quad {
    float x, y, ux, uy, vx, vy;
    uint color;
    uint style;
};

// How a surface is textured and shaped.
struct Paint {
    std::array<float, 4> uv{};              // texel = uv[0..1] + a shape's uv * uv[2..3]
    std::array<std::uint16_t, 4> region{};  // left, top, right, bottom: filtering stays inside these texels
    uint info = 0;
    std::uint16_t bandRows = 0;  // the height of a band of a texture with rows; 0 for none
    std::uint16_t cutoff = 0;    // alpha below this share of 65535 is a hole
    std::array<float, 3> shape{};
    float emission = 0;
};

// The corners of a kindRichTriangle. It takes the place of a Paint in the frame's table.
struct Corners {
    std::array<float, 6> uv;
    uint paint, unused;
    std::array<uint, 4> colors;
};

static_assert(sizeof(Quad) == 32 && sizeof(Paint) == 48 && sizeof(Corners) == sizeof(Paint));

// Rows of an affine matrix.
using Matrix3x4 = std::array<std::array<float, 4>, 3>;

}  // namespace corsac::draw
