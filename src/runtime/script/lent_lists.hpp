#pragma once

// Reads Lua's lists in place. A loop in Lua that copies one takes longer than drawing it, and keeps the game's own loop
// from being compiled in one piece.

#include <span>

namespace corsac::script {

// `lender` is the address of the Lua table `{ list, "x", "y", "z" }`. Gives the coordinates of that list's points,
// which are flat numbers or tables, until the next call or until the list changes. Gives none for anything unusual,
// which Lua then reads itself or refuses.
std::span<const double> lentCoordinates(const void* lender, unsigned axes);

}  // namespace corsac::script
