#pragma once

#include "gpu/devices.hpp"
#include "gpu/vulkan.hpp"

#include <span>

namespace corsac::gpu {

struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    std::uint32_t queueFamily = 0;
    bool hasSwapchain = false;
    DeviceReport report;
};

// The position of the device that `wanted` names by number or by part of its name, or with no name the best usable one.
std::size_t chooseDevice(std::span<const DeviceReport> devices, const std::string& wanted);

Adapter chooseAdapter(VkInstance instance, VkSurfaceKHR surface);

}  // namespace corsac::gpu
