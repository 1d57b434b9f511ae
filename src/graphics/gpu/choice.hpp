#pragma once

#include "gpu/devices.hpp"
#include "gpu/vulkan.hpp"

#include <functional>
#include <span>

namespace corsac::gpu {

struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    std::uint32_t queueFamily = 0;
    bool hasSwapchain = false;
    DeviceReport report;
};

// The positions of the usable devices that `wanted` names, by number or by part of its name, or of all of them if it is
// empty. They are in the system's order of preference, but for those with no GPU, which are last. Throws if there is
// none.
std::vector<std::size_t> rankDevices(std::span<const DeviceReport> devices, const std::string& wanted);

// Calls `open` with each ranked adapter until it throws no Error. With a `surface`, the adapters must be able to show
// it, and the player is told if that leaves only software to draw with.
void openAdapter(VkInstance instance, VkSurfaceKHR surface, const std::function<void(const Adapter&)>& open);

}  // namespace corsac::gpu
