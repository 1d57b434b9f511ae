#pragma once

#include <cstdint>
#include <vector>

namespace corsac {

/// A picture in memory: 8-bit RGBA, top row first, no padding, not multiplied by alpha.
struct Pixels {
    int width = 0, height = 0;
    std::vector<std::uint8_t> rgba;
};

/// Likewise with floats, where 1 stands for 255.
struct FloatPixels {
    int width = 0, height = 0;
    std::vector<float> rgba;
};

}  // namespace corsac
