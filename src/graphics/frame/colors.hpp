#pragma once

// Checks of the colours that a game gives.

#include <corsac/math.hpp>

namespace corsac::draw {

// Throws for a bad number, and refuses a colour that is plainly given in bytes: in whole numbers up to 255, one of
// which is over 16. It only warns unless two of red, green and blue are over 1.
void requireColor(const char* call, const char* name, const Color& color);
// For a source of light, which may be very bright. One of the numbers must be over 127.
void requireLightColor(const char* call, const char* name, const Color& color);
// For a colour that is then clamped to 0..1. One that comes out as its bytes mean, such as 255, 0, 255, passes.
void requireClampedColor(const char* call, const char* name, const Color& color);

}  // namespace corsac::draw
