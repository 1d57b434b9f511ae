#pragma once

#include "track/layout.hpp"

namespace corsac::track {

inline constexpr std::size_t maxCrafts = 256;

// Checks everything before it changes anything.
void stepCrafts(const Layout& layout, std::span<Craft> crafts, double dt, const StepOptions& options);

}  // namespace corsac::track
