#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace corsac::video {

struct Plane {
    const std::uint8_t* top;
    std::ptrdiff_t stride;

    const std::uint8_t* row(int y) const { return top + y * stride; }
};

// Y'CbCr as ITU-R BT.601 has it. A sample of halved chroma lies midway between those of luma.
struct PlanarPicture {
    Plane luma, blue, red;
    bool halvesX, halvesY;
    int x, y, width, height;  // the part of the luma that is shown
};

void toRgba(const PlanarPicture& picture, std::span<std::uint8_t> rgba);

}  // namespace corsac::video
