#pragma once

// Drawing many textured quads, as text and particles do.

#include "love/graphics/resources.hpp"

namespace corsac::love {

struct Point {
    float x = 0, y = 0;
    friend bool operator==(const Point&, const Point&) = default;
};

// The record that the GPU reads; shaders/vertex.glsl has the same layout.
struct Quad {
    Point topLeft, bottomLeft, topRight;  // the fourth corner makes it a parallelogram
    Point firstUv, lastUv;                // at the top left and the bottom right, from 0 to 1
    std::uint32_t color = UINT32_MAX;     // red is the lowest byte
    std::uint32_t style = 0;              // leave it 0

    static Quad upright(float x, float y, float width, float height, Point firstUv, Point lastUv,
                        std::uint32_t color = UINT32_MAX) {
        return {{x, y}, {x, y + height}, {x + width, y}, firstUv, lastUv, color};
    }
};
static_assert(sizeof(Quad) == 48);

// What a game's vertex shader sees as a vertex's position.
enum class Space : std::uint8_t {
    Transformed,  // as with `print`
    Local,        // as with a Text or a ParticleSystem, whose transform is in TransformMatrix
};

// Draws the quads under the current transform and then the placement, which Lua's `core.place` sets, with all of the
// current state. Their colours are multiplied by the current one. They join the open batch.
void drawQuads(TextureBase& texture, std::span<const Quad> quads, Space space);

}  // namespace corsac::love
