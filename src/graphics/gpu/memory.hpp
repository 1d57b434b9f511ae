#pragma once

#include "gpu/vulkan.hpp"

#include <corsac/gfx/resources.hpp>

VK_DEFINE_HANDLE(VmaAllocator)
VK_DEFINE_HANDLE(VmaAllocation)

namespace corsac::gpu {

struct Allocation {
    VmaAllocation handle = nullptr;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkDeviceSize offset = 0, size = 0;
    std::uint32_t type = 0;
    std::byte* mapped = nullptr;
};

// Device memory, from the Vulkan Memory Allocator. When the best heap is full, it comes from the next best.
class Allocator {
public:
    Allocator(VkInstance instance, VkPhysicalDevice adapter, VkDevice device);
    ~Allocator();
    Allocator(const Allocator&) = delete;
    Allocator& operator=(const Allocator&) = delete;

    Allocation allocate(VkMemoryRequirements needs, gfx::Memory memory);
    void free(const Allocation& allocation);
    std::uint64_t bytes() const;
    // The size of the largest heap.
    VkDeviceSize maxBytes() const { return maxBytes_; }

private:
    VmaAllocator allocator_ = nullptr;
    VkDeviceSize maxBytes_ = 0;
    std::uint32_t smallWindowTypes_ = 0;
    bool uploadsToDevice_ = false;
};

}  // namespace corsac::gpu
