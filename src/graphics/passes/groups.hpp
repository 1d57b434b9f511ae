#pragma once

#include "frame/post.hpp"

namespace corsac::render {

// How many groups of a compute shader cover an image, with one thread for each pixel.
inline std::array<std::uint32_t, 3> groupsOver(Size size) {
    const auto groups = [](std::uint32_t side) { return (side + draw::computeGroupSide - 1) / draw::computeGroupSide; };
    return {groups(size.width), groups(size.height), 1};
}

}  // namespace corsac::render
