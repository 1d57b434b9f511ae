#include "gpu/memory.hpp"

#include <optional>

namespace corsac::gpu {

namespace {

constexpr VkDeviceSize blockBytes = 16 << 20;
// Anything larger has a block to itself, which goes back to the driver with it.
constexpr VkDeviceSize maxSharedBytes = blockBytes / 4;
// The GPU reads records from its own memory up to twice as fast as across the bus. Without a resizable BAR the CPU
// reaches only this much of that memory, which the driver needs too.
constexpr VkDeviceSize smallWindowBytes = 256 << 20;

}  // namespace

Memory::Memory(VkPhysicalDevice adapter, VkDevice device) : device_(device) {
    vkGetPhysicalDeviceMemoryProperties(adapter, &properties_);
}

std::uint32_t Memory::chooseType(std::uint32_t allowed, Placement placement) const {
    constexpr VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags required = placement == Placement::Device ? 0 : mappable;
    const auto find = [&](VkMemoryPropertyFlags also, VkDeviceSize heapBytes = 0) -> std::optional<std::uint32_t> {
        // Vulkan lists types with fewer properties first, and promises one that is mappable.
        for (std::uint32_t type = 0; type < properties_.memoryTypeCount; ++type) {
            const auto [flags, heap] = properties_.memoryTypes[type];
            if ((allowed >> type & 1) && (flags & (required | also)) == (required | also) &&
                properties_.memoryHeaps[heap].size > heapBytes)
                return type;
        }
        return std::nullopt;
    };
    std::optional<std::uint32_t> type;
    if (placement != Placement::Readback)
        type = find(VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, placement == Placement::Upload ? smallWindowBytes : 0);
    if (!type && placement != Placement::Device) type = find(VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    if (!type) type = find(0);
    if (type) return *type;
    failWith(VK_ERROR_OUT_OF_DEVICE_MEMORY, "choosing a kind of memory");
}

void Memory::addBlock(VkDeviceSize size, std::uint32_t type, Placement placement, bool forImages) {
    const VkMemoryAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = type};
    if (size > properties_.memoryHeaps[properties_.memoryTypes[type].heapIndex].size)
        failWith(VK_ERROR_OUT_OF_DEVICE_MEMORY, "allocating memory");
    VkDeviceMemory memory = VK_NULL_HANDLE;
    check(vkAllocateMemory(device_, &info, nullptr, &memory), "allocating memory");
    void* mapped = nullptr;
    if (placement != Placement::Device) {
        const VkResult result = vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &mapped);
        if (result < 0) vkFreeMemory(device_, memory, nullptr);
        check(result, "mapping memory");
    }
    bytes_ += size;
    blocks_.push_back({memory, static_cast<std::byte*>(mapped), type, placement, forImages, RangeAllocator(size)});
}

Memory::Allocation Memory::allocate(const VkMemoryRequirements& needs, Placement placement, bool forImage) {
    const std::uint32_t type = chooseType(needs.memoryTypeBits, placement);
    const auto within = [&](Block& block, VkDeviceSize offset) {
        return Allocation{&block, block.memory, offset, needs.size, block.mapped ? block.mapped + offset : nullptr};
    };
    for (Block& block : blocks_)
        if (block.type == type && block.placement == placement && block.forImages == forImage)
            if (const auto offset = block.ranges.allocate(needs.size, needs.alignment)) return within(block, *offset);
    if (needs.size > maxSharedBytes || !ifMemoryAllows([&] { addBlock(blockBytes, type, placement, forImage); }))
        addBlock(needs.size, type, placement, forImage);
    Block& block = blocks_.back();
    return within(block, *block.ranges.allocate(needs.size));
}

void Memory::free(const Allocation& allocation) {
    Block* block = allocation.block;
    if (!block) return;
    block->ranges.free(allocation.offset, allocation.size);
    if (block->ranges.used() > 0) return;
    bytes_ -= block->ranges.capacity();
    vkFreeMemory(device_, block->memory, nullptr);
    blocks_.remove_if([&](const Block& other) { return &other == block; });
}

}  // namespace corsac::gpu
