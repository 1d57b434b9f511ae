#include "gpu/memory.hpp"

#include "gpu/vma.hpp"

#include <algorithm>
#include <array>

namespace corsac::gpu {

namespace {

// Anything over half of this has a block to itself, which goes back to the driver with it.
constexpr VkDeviceSize blockBytes = 16 << 20;
// The GPU reads records from its own memory up to twice as fast as across the bus. Without a resizable BAR the CPU
// reaches only this much of that memory, which the driver needs too.
constexpr VkDeviceSize smallWindowBytes = 256 << 20;

constexpr VkMemoryPropertyFlags mappable = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

}  // namespace

Allocator::Allocator(VkInstance instance, VkPhysicalDevice adapter, VkDevice device) {
    VmaVulkanFunctions functions{.vkGetInstanceProcAddr = vkGetInstanceProcAddr,
                                 .vkGetDeviceProcAddr = vkGetDeviceProcAddr};
    // Through volk's pointers as they are at each call, which tests replace to make one fail.
    functions.vkAllocateMemory = [](auto... arguments) { return vkAllocateMemory(arguments...); };
    functions.vkMapMemory = [](auto... arguments) { return vkMapMemory(arguments...); };
    const VmaAllocatorCreateInfo info{.flags = VMA_ALLOCATOR_CREATE_EXTERNALLY_SYNCHRONIZED_BIT,
                                      .physicalDevice = adapter,
                                      .device = device,
                                      .preferredLargeHeapBlockSize = blockBytes,
                                      .pVulkanFunctions = &functions,
                                      .instance = instance,
                                      .vulkanApiVersion = VK_API_VERSION_1_3};
    check(vmaCreateAllocator(&info, &allocator_), "opening the device");

    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(adapter, &properties);
    for (std::uint32_t type = 0; type < properties.memoryTypeCount; ++type) {
        const auto [flags, heap] = properties.memoryTypes[type];
        const VkDeviceSize size = properties.memoryHeaps[heap].size;
        maxBytes_ = std::max(maxBytes_, size);
        if ((flags & mappable) != mappable || !(flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)) continue;
        if (size > smallWindowBytes)
            uploadsToDevice_ = true;
        else if (properties.memoryHeapCount > 1)
            smallWindowTypes_ |= 1U << type;
    }
}

Allocator::~Allocator() { vmaDestroyAllocator(allocator_); }

Allocation Allocator::allocate(VkMemoryRequirements needs, gfx::Memory memory) {
    const bool mapped = memory != gfx::Memory::Device;
    const bool local = !mapped || (memory == gfx::Memory::Upload && uploadsToDevice_);
    if (mapped) needs.memoryTypeBits &= ~smallWindowTypes_;
    // What is only preferred is given up when its heap is full.
    const VmaAllocationCreateInfo wanted{
        .flags = mapped ? VmaAllocationCreateFlags{VMA_ALLOCATION_CREATE_MAPPED_BIT} : 0,
        .requiredFlags = mapped ? mappable : 0,
        .preferredFlags = local ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
    if (needs.size > maxBytes_) failWith(VK_ERROR_OUT_OF_DEVICE_MEMORY, "allocating memory");
    VmaAllocation handle = nullptr;
    VmaAllocationInfo info;
    check(vmaAllocateMemory(allocator_, &needs, &wanted, &handle, &info), "allocating memory");
    return {handle,    info.deviceMemory, info.offset,
            info.size, info.memoryType,   mapped ? static_cast<std::byte*>(info.pMappedData) : nullptr};
}

void Allocator::free(const Allocation& allocation) { vmaFreeMemory(allocator_, allocation.handle); }

std::uint64_t Allocator::bytes() const {
    std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
    vmaGetHeapBudgets(allocator_, heaps.data());
    std::uint64_t sum = 0;
    for (const VmaBudget& heap : heaps) sum += heap.statistics.blockBytes;
    return sum;
}

}  // namespace corsac::gpu
