#pragma once

// Between colours as they are displayed, which is how games give them, and linear light. shaders/linear.glsl and
// shaders/look.glsl do the same.

#include <corsac/math.hpp>

namespace corsac::draw {

// The sRGB curve, continued above 1. Alpha stays as it is in all of these.
Color toLinear(const Color& color);
// For a source of light, where what lies above 1 is a plain factor: 6, 3, 0 is six times 1, 0.5, 0.
Color linearLight(const Color& color);
Color displayLight(const Color& light);
// The light that the neutral tone map shows as that colour.
Color lightShownAs(const Color& color);

inline Color scaled(const Color& color, double factor) {
    return {color.r * factor, color.g * factor, color.b * factor, color.a};
}

}  // namespace corsac::draw
