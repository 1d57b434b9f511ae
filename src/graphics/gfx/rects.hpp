#pragma once

#include <corsac/gfx/resources.hpp>

#include <algorithm>

namespace corsac::gfx {

// The smallest rectangle that holds both. The first may be empty.
inline PixelRect enclosing(const PixelRect& a, const PixelRect& b) {
    if (a.width == 0 || a.height == 0) return b;
    const int x = std::min(a.x, b.x), y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

}  // namespace corsac::gfx
