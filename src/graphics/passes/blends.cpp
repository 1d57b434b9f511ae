#include "passes/blends.hpp"

namespace corsac::render {

gfx::BlendState blendStateOf(draw::Blending blending) {
    using enum gfx::BlendFactor;
    constexpr gfx::BlendEquation kept{Zero, One};
    switch (blending) {
    case draw::Blending::Over: return gfx::blendOver;
    case draw::Blending::Multiply: return {{TargetColor, OneMinusSourceAlpha}, kept};
    case draw::Blending::Subtract: return {{One, One, gfx::BlendOp::ReverseSubtract}, kept};
    case draw::Blending::Screen: return {{One, OneMinusSourceColor}, gfx::blendOver.alpha};
    case draw::Blending::Lighten: return {{One, One, gfx::BlendOp::Max}, gfx::blendOver.alpha};
    case draw::Blending::Darken: return {{One, One, gfx::BlendOp::Min}, kept};
    case draw::Blending::Replace: break;
    }
    return {};
}

}  // namespace corsac::render
