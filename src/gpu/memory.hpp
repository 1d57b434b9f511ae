#pragma once

#include "base/range_allocator.hpp"
#include "gpu/vulkan.hpp"

#include <cstddef>
#include <list>

namespace corsac::gpu {

enum class Placement : std::uint8_t {
    Device,    // only the GPU touches it
    Upload,    // the CPU writes it in order and never reads it, and the GPU reads it in place
    Readback,  // the GPU writes it and the CPU reads it
};

// Device memory, handed out from shared blocks because drivers allow few allocations.
class Memory {
    struct Block;

public:
    struct Allocation {
        Block* block = nullptr;
        VkDeviceMemory memory = VK_NULL_HANDLE;
        VkDeviceSize offset = 0, size = 0;
        std::byte* mapped = nullptr;
    };

    Memory(VkPhysicalDevice adapter, VkDevice device);

    Allocation allocate(const VkMemoryRequirements& needs, Placement placement, bool forImage);
    void free(const Allocation& allocation);
    std::uint64_t bytes() const { return bytes_; }

private:
    struct Block {
        VkDeviceMemory memory;
        std::byte* mapped;
        std::uint32_t type;
        Placement placement;
        bool forImages;  // images and buffers never share a block, so their granularity does not matter
        RangeAllocator ranges;
    };

    std::uint32_t chooseType(std::uint32_t allowed, Placement placement) const;
    void addBlock(VkDeviceSize size, std::uint32_t type, Placement placement, bool forImages);

    VkDevice device_;
    VkPhysicalDeviceMemoryProperties properties_{};
    std::list<Block> blocks_;
    std::uint64_t bytes_ = 0;
};

}  // namespace corsac::gpu
