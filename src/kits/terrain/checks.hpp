#pragma once

#include "base/fail.hpp"

#include <corsac/terrain.hpp>

namespace corsac::terrain {

inline void requireWithin(std::string_view call, std::string_view name, double value, double low, double high) {
    if (!(value >= low && value <= high)) [[unlikely]]
        fail("{}: {} is {}; pass a number from {:g} to {:g}", call, name, value, low, high);
}

inline void requirePlace(std::string_view call, double x, double y, double z) {
    requireWithin(call, "x", x, -maxCoordinate, maxCoordinate);
    requireWithin(call, "y", y, -maxCoordinate, maxCoordinate);
    requireWithin(call, "z", z, -maxCoordinate, maxCoordinate);
}

// Gives red, green and blue as a vector, to mix with.
inline Vec3 checkedColor(std::string_view call, std::string_view name, const Color& color) {
    for (const double channel : {color.r, color.g, color.b}) requireWithin(call, name, channel, 0, 1);
    return {color.r, color.g, color.b};
}

}  // namespace corsac::terrain
