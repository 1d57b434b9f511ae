#include "desktop/vulkan_surface.hpp"

#include "base/fail.hpp"
#include "desktop/window_impl.hpp"

#include <SDL3/SDL_vulkan.h>

#include <bit>

namespace corsac::platform {

std::uint64_t createVulkanSurface(const Window& window, void* instance) {
    VkSurfaceKHR surface = {};
    if (!SDL_Vulkan_CreateSurface(window.impl().live("Draw"), static_cast<VkInstance>(instance), nullptr, &surface))
        fail("window: Vulkan cannot draw to this window ({}); update the graphics driver", SDL_GetError());
    return std::bit_cast<std::uint64_t>(surface);
}

}  // namespace corsac::platform
