#include "love/graphics/settings.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::love {

namespace {

gfx::BlendState blendStateOf(BlendMode mode, bool isPremultiplied) {
    using enum gfx::BlendFactor;
    using enum gfx::BlendOp;
    const gfx::BlendFactor source = isPremultiplied ? One : SourceAlpha;
    switch (mode) {
    case BlendMode::Alpha: return {{source, OneMinusSourceAlpha}, {One, OneMinusSourceAlpha}};
    case BlendMode::Add: return {{source, One}, {Zero, One}};
    case BlendMode::Subtract: return {{source, One, ReverseSubtract}, {Zero, One, ReverseSubtract}};
    case BlendMode::Multiply: return {{TargetColor, Zero}, {TargetColor, Zero}};
    case BlendMode::Lighten: return {{One, One, Max}, {One, One, Max}};
    case BlendMode::Darken: return {{One, One, Min}, {One, One, Min}};
    case BlendMode::Screen: return {{source, OneMinusSourceColor}, {One, OneMinusSourceColor}};
    case BlendMode::Replace: return {{source, Zero}, {One, Zero}};
    case BlendMode::None: break;
    }
    return {};
}

gfx::Compare withSidesSwapped(gfx::Compare compare) {
    using enum gfx::Compare;
    constexpr std::array swapped{Never, Greater, Equal, GreaterEqual, Less, NotEqual, LessEqual, Always};
    return swapped.at(std::size_t(compare));
}

}  // namespace

gfx::RenderState renderStateOf(const Settings& settings) {
    return {.blend = blendStateOf(settings.blendMode, settings.isPremultiplied),
            .colorMask = settings.colorMask,
            .wireframe = settings.isWireframe,
            .front = settings.winding,
            .depthTest = settings.depthTest,
            .depthWrite = settings.writesDepth,
            .stencil = {.test = withSidesSwapped(settings.stencilTest),
                        .reference = std::uint8_t(std::clamp(settings.stencilValue, 0, 255))}};
}

gfx::Float4 linearColorOf(gfx::Float4 color) {
    for (float& value : std::span(color).first(3))
        value = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    return color;
}

}  // namespace corsac::love
