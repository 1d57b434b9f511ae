#pragma once

#include <corsac/window.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace corsac::platform {

// The instance extensions that a surface for `window` needs.
std::vector<std::string> vulkanExtensions(const Window& window);

// Takes a VkInstance and gives a VkSurfaceKHR. The caller keeps a copy of `window` until it has destroyed the surface.
std::uint64_t createVulkanSurface(const Window& window, void* instance);

}  // namespace corsac::platform
