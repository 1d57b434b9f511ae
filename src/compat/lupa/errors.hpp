#pragma once

// The mistakes that lupa reports in words of its own, which its games' tests compare against. Call these before the
// engine sees the arguments.

#include <corsac/lighting.hpp>

#include <cstddef>

namespace corsac::lupa {

void checkLighting(const Lighting& lighting);
void checkVertices(std::size_t numbers, int stride);

}  // namespace corsac::lupa
