#include "passes/blends.hpp"

namespace corsac::render {

gfx::BlendState blendStateOf(draw::Blending blending, bool overlaid) {
    using enum gfx::BlendFactor;
    constexpr gfx::BlendEquation kept{Zero, One};
    const gfx::BlendFactor share = overlaid ? TargetAlpha : One;
    const gfx::BlendEquation covers = overlaid ? kept : gfx::blendOver.alpha;
    switch (blending) {
    case draw::Blending::Over: return gfx::blendOver;
    case draw::Blending::Multiply: return {{TargetColor, OneMinusSourceAlpha}, kept};
    case draw::Blending::Subtract: return {{share, One, gfx::BlendOp::ReverseSubtract}, kept};
    case draw::Blending::Screen: return {{share, OneMinusSourceColor}, covers};
    case draw::Blending::Lighten: return {{One, One, gfx::BlendOp::Max}, covers};
    case draw::Blending::Darken: return {{One, One, gfx::BlendOp::Min}, kept};
    case draw::Blending::Replace: break;
    }
    return {};
}

}  // namespace corsac::render
