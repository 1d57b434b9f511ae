#pragma once

#include <corsac/window.hpp>

#include <cstdint>

namespace corsac::platform {

// Takes a VkInstance and gives a VkSurfaceKHR. The caller keeps a copy of `window` until it has destroyed the surface.
std::uint64_t createVulkanSurface(const Window& window, void* instance);

}  // namespace corsac::platform
