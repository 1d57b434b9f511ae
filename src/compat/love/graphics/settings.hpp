#pragma once

#include "frame/lanes.hpp"

#include <corsac/gfx/draw_call.hpp>

#include <bit>

namespace corsac::love {

enum class BlendMode : std::uint8_t { Alpha, Add, Subtract, Multiply, Lighten, Darken, Screen, Replace, None };
enum class LineJoin : std::uint8_t { Miter, Bevel, None };

// What push("all") saves, but for objects. Lua reads and writes it in place, as script/c/love_graphics.h lays it out.
struct Settings {
    gfx::Float4 color{1, 1, 1, 1};
    std::uint32_t packedColor = UINT32_MAX;
    float lineWidth = 1, pointSize = 1;
    gfx::PixelRect scissor;  // in units
    int stencilValue = 0;
    bool hasScissor = false;
    BlendMode blendMode = BlendMode::Alpha;
    bool isPremultiplied = false;
    gfx::ColorMask colorMask;
    gfx::Compare stencilTest = gfx::Compare::Always;  // of the stored value against `stencilValue`
    gfx::Compare depthTest = gfx::Compare::Always;
    bool writesDepth = false;
    gfx::Cull meshCull = gfx::Cull::None;
    gfx::Winding winding = gfx::Winding::CounterClockwise;
    bool isWireframe = false;
    bool hasRoughLines = false;
    LineJoin lineJoin = LineJoin::Miter;

    std::optional<gfx::PixelRect> clip() const { return hasScissor ? std::optional(scissor) : std::nullopt; }
};

// For a target that has depth and stencil. It culls nothing.
gfx::RenderState renderStateOf(const Settings& settings);

// Each channel from 0 to 1, where NaN is 0.
inline gfx::Float4 saturated(const gfx::Float4& color) {
    const draw::Floats lanes{color[0], color[1], color[2], color[3]};
    return std::bit_cast<gfx::Float4>(draw::lower(draw::higher(lanes, draw::Floats{}), draw::Floats{1, 1, 1, 1}));
}

// Of channels from 0 to 1. LÖVE rounds down.
inline std::uint32_t packedColorOf(const gfx::Float4& color) {
    return draw::bytesOf(__builtin_convertvector(std::bit_cast<draw::Floats>(color) * 255, draw::Ints));
}

// From sRGB.
gfx::Float4 linearColorOf(gfx::Float4 color);

}  // namespace corsac::love
