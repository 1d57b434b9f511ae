#pragma once

// How each of the game's blends is recorded.

#include "frame/frame.hpp"

#include <corsac/draw.hpp>

namespace corsac::draw {

// The blends that share Blending::Over, and so a batch, differ by this.
inline uint styleOf(Blend blend) {
    return blend == Blend::Add ? styleAdd : blend == Blend::Premultiplied ? stylePremultiplied : styleAlpha;
}

inline Blending blendingOf(Blend blend) {
    switch (blend) {
    case Blend::Multiply: return Blending::Multiply;
    case Blend::Replace: return Blending::Replace;
    case Blend::Subtract: return Blending::Subtract;
    case Blend::Screen: return Blending::Screen;
    case Blend::Lighten: return Blending::Lighten;
    case Blend::Darken: return Blending::Darken;
    default: return Blending::Over;
    }
}

}  // namespace corsac::draw
