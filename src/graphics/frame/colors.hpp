#pragma once

// Checks of the colours that a game gives.

#include <corsac/math.hpp>

namespace corsac::draw {

// Throws for a bad number, and refuses a colour that is plainly given in bytes: in whole numbers up to 255, one of
// which is over 16.
void requireColor(const char* call, const char* name, const Color& color);
// For a source of light, which may be very bright. One of the numbers must be over 127.
void requireLightColor(const char* call, const char* name, const Color& color);

}  // namespace corsac::draw
