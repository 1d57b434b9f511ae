#include "desktop/presenting.hpp"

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

bool isPacedByCompositor(const Window& window) { return window.impl().frameCallbacks != nullptr; }

void awaitCompositor(const Window& window, int timeoutMs) {
    if (isPacedByCompositor(window)) window.impl().frameCallbacks->awaitAndRequest(timeoutMs);
}

void noteShown(const Window& window, std::size_t age) {
    constexpr std::size_t longestQueue = 8;
    auto& [polled, presented, ms] = window.impl().latency;
    presented.push_front(polled);
    if (presented.size() > longestQueue) presented.pop_back();
    if (const std::optional<Stopwatch>& poll = presented[std::min(age, presented.size() - 1)]) ms = poll->ms();
}

std::optional<double> inputLatencyMs(const Window& window) { return window.impl().latency.ms; }

}  // namespace corsac::platform
