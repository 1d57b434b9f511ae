#include "render/blends.hpp"

namespace corsac::render {

gfx::BlendState blendStateOf(draw::Blending blending) {
    using enum gfx::BlendFactor;
    constexpr gfx::BlendEquation kept{Zero, One};
    switch (blending) {
    case draw::Blending::Over: return gfx::blendOver;
    case draw::Blending::Multiply: return {{TargetColor, OneMinusSourceAlpha}, kept};
    case draw::Blending::Replace: break;
    }
    return {};
}

}  // namespace corsac::render
