#pragma once

#include <corsac/gfx/resources.hpp>

namespace corsac::gfx {

// It suits every format, even those that a device cannot filter.
inline constexpr Sampler unfiltered{Filter::Nearest, Filter::Nearest, std::nullopt};

}  // namespace corsac::gfx
