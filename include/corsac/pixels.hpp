#pragma once

#include <cstdint>
#include <vector>

namespace corsac {

/// A picture in memory: 8-bit RGBA, top row first, no padding, not multiplied by alpha.
struct Pixels {
    int width = 0, height = 0;
    std::vector<std::uint8_t> rgba;
};

}  // namespace corsac
