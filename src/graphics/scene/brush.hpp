#pragma once

#include <array>
#include <vector>

namespace corsac::render {

inline constexpr int brushSize = 256;

// The texture that fringes, mist and clouds share, which repeats. Red is above a half inside a fringe's profile, with
// the edge at the top. Green is billowing noise, and blue is finer, streaky noise.
std::vector<std::array<float, 3>> makeBrush();

}  // namespace corsac::render
