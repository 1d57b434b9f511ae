#pragma once

#include <corsac/pixels.hpp>

namespace corsac::formats {

// The picture scaled to fit a square, and centred in it. Each pixel is the average of what it covers, so pixel art
// that is enlarged stays sharp.
Pixels fitInSquare(const Pixels& picture, int side);

}  // namespace corsac::formats
