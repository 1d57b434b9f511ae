#pragma once

// gfx's values as Vulkan's, and what Vulkan says of a device as gfx's.

#include "gfx/device.hpp"
#include "gpu/vulkan.hpp"

namespace corsac::gpu {

VkFormat toVulkan(gfx::Format format);
VkFormat toVulkan(gfx::Component type, int components);
VkDescriptorType toVulkan(gfx::SlotKind kind);
VkImageAspectFlags aspectsOf(gfx::Format format);
VkSamplerCreateInfo toVulkan(const gfx::Sampler& sampler);

// These list their values in Vulkan's order.
inline VkCompareOp toVulkan(gfx::Compare compare) { return VkCompareOp(compare); }
inline VkStencilOp toVulkan(gfx::StencilOp op) { return VkStencilOp(op); }
inline VkBlendFactor toVulkan(gfx::BlendFactor factor) { return VkBlendFactor(factor); }
inline VkBlendOp toVulkan(gfx::BlendOp op) { return VkBlendOp(op); }
inline VkPrimitiveTopology toVulkan(gfx::Topology topology) { return VkPrimitiveTopology(topology); }
inline VkCullModeFlags toVulkan(gfx::Cull cull) { return VkCullModeFlags(cull); }
inline VkFrontFace toVulkan(gfx::Winding winding) { return VkFrontFace(winding); }

inline VkFilter toVulkan(Filter filter) { return filter == Filter::Linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST; }
inline VkRect2D toVulkan(const gfx::PixelRect& rect) {
    return {{rect.x, rect.y}, {std::uint32_t(rect.width), std::uint32_t(rect.height)}};
}

gfx::DeviceInfo infoOf(VkPhysicalDevice adapter, const VkPhysicalDeviceProperties& properties,
                       const VkPhysicalDeviceFeatures& features);

}  // namespace corsac::gpu
