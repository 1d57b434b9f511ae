#include "gpu/resources.hpp"

#include "base/fail.hpp"
#include "gpu/convert.hpp"

#include <algorithm>

namespace corsac::gpu {

using std::uint32_t;

namespace {

// Giving back less than this is not worth waiting for a frame.
constexpr VkDeviceSize worthWaitingBytes = 1 << 20;

VkImageCreateInfo imageInfoOf(const gfx::TextureOptions& options) {
    const bool volume = options.kind == gfx::TextureKind::Volume;
    VkImageCreateFlags flags = 0;
    if (options.kind == gfx::TextureKind::Cube) flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    if (volume && options.target) flags = VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT;
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (options.sampled) usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    if (options.storage) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (options.target)
        usage |= gfx::infoOf(options.format).depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                   : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
            .flags = flags,
            .imageType = volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
            .format = toVulkan(options.format),
            .extent = {uint32_t(options.width), uint32_t(options.height), volume ? uint32_t(options.layers) : 1},
            .mipLevels = uint32_t(options.levels),
            .arrayLayers = volume ? 1 : uint32_t(options.layers),
            .samples = VkSampleCountFlagBits(options.samples),
            .usage = usage};
}

// Of its texels, to which a driver may add padding.
std::uint64_t leastBytesOf(const gfx::TextureOptions& options) {
    const gfx::FormatInfo& format = gfx::infoOf(options.format);
    std::uint64_t blocks = 0;
    for (int level = 0; level < options.levels; ++level) {
        const auto side = [&](int size) { return std::uint64_t(std::max(size >> level, 1)); };
        const auto across = [&](int size) { return (side(size) + format.block - 1) / format.block; };
        blocks += across(options.width) * across(options.height) *
                  (options.kind == gfx::TextureKind::Volume ? side(options.layers) : options.layers);
    }
    return blocks * format.bytes * options.samples;
}

// A device may lack a combination although it has each of its parts.
bool canMake(VkPhysicalDevice adapter, const VkImageCreateInfo& image, VkImageFormatProperties& most) {
    return vkGetPhysicalDeviceImageFormatProperties(adapter, image.format, image.imageType, image.tiling, image.usage,
                                                    image.flags, &most) == VK_SUCCESS &&
           image.extent.width <= most.maxExtent.width && image.extent.height <= most.maxExtent.height &&
           image.extent.depth <= most.maxExtent.depth && image.mipLevels <= most.maxMipLevels &&
           image.arrayLayers <= most.maxArrayLayers && image.samples & most.sampleCounts;
}

}  // namespace

Buffer::Buffer(const DevicePtr& device, std::uint64_t bytes, gfx::Memory memory) {
    constexpr VkBufferUsageFlags everyUse = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                            VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                            VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                            VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    buffer_ = {device, vkCreateBuffer, vkDestroyBuffer,
               VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = everyUse}};
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->handle(), buffer_, &needs);
    memory_.emplace(device, needs, memory);
    check(vkBindBufferMemory(device->handle(), buffer_, memory_->memory, memory_->offset), "making a buffer");
    size = bytes;
    mapped = memory_->mapped;
}

Texture::Texture(DevicePtr device, const gfx::TextureOptions& wanted, VkImage borrowed, VkImageUsageFlags usage)
    : device_(std::move(device)), image_(borrowed) {
    options = wanted;
    copiesFrom = usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    copiesTo = usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT;
}

Texture::Texture(DevicePtr device, const gfx::TextureOptions& wanted, gfx::Texture replaced)
    : needsZeroing(gfx::infoOf(wanted.format).block == 1), device_(std::move(device)) {
    options = wanted;
    const VkImageCreateInfo info = imageInfoOf(options);
    VkImageFormatProperties most;
    if (!canMake(device_->adapter().handle, info, most))
        fail("gfx: {} cannot make {} with those uses, layers and samples; choose another format, or ask for less",
             device_->info().name, gfx::describe(options));
    if (const std::uint64_t bytes = leastBytesOf(options); bytes > most.maxResourceSize)
        fail("gfx: {} takes {} MiB, and the limit of {} for one is {} MiB; make it smaller", gfx::describe(options),
             bytes >> 20, device_->info().name, most.maxResourceSize >> 20);
    owned_ = {device_, vkCreateImage, vkDestroyImage, info};
    image_ = owned_;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device_->handle(), image_, &needs);
    takeMemory(needs, std::move(replaced));
    check(vkBindImageMemory(device_->handle(), image_, memory_->memory, memory_->offset), "making an image");
}

// The barrier that starts each submission orders this texture's uses after those of the one that it replaces.
void Texture::takeMemory(VkMemoryRequirements needs, gfx::Texture replaced) {
    if (std::shared_ptr<OwnedMemory> old = replaced ? of(replaced.data().get()).memory_ : nullptr) {
        if (old->size >= needs.size && old->size <= 2 * needs.size && old->offset % needs.alignment == 0 &&
            needs.memoryTypeBits >> old->type & 1) {
            memory_ = std::move(old);
            return;
        }
        const bool waits = old->size >= worthWaitingBytes;
        // Room to go on growing.
        if (old->size < needs.size) needs.size += needs.size / 8;
        old.reset();
        replaced = {};
        if (waits) device_->waitFor(device_->lastSubmitted());
    }
    memory_ = std::make_shared<OwnedMemory>(device_, needs, gfx::Memory::Device);
}

VkImageSubresourceRange Texture::everything() const {
    return {aspectsOf(options.format), 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

VkImageView Texture::view(gfx::TextureKind kind, std::optional<int> level) {
    static constexpr std::array types{VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_CUBE,
                                      VK_IMAGE_VIEW_TYPE_3D};
    return findView({types[std::size_t(kind)], level.value_or(-1), -1});
}

VkImageView Texture::targetView(int level, int layer) { return findView({VK_IMAGE_VIEW_TYPE_2D, level, layer}); }

VkImageView Texture::findView(const ViewKey& key) {
    Owned<VkImageView>& view = views_[key];
    if (view) return view;
    VkImageSubresourceRange range = everything();
    if (key.level >= 0) range.baseMipLevel = key.level, range.levelCount = 1;
    if (key.layer >= 0)
        range.baseArrayLayer = key.layer, range.layerCount = 1;
    else
        range.aspectMask &= ~VK_IMAGE_ASPECT_STENCIL_BIT;
    return view = {device_, vkCreateImageView, vkDestroyImageView,
                   VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                         .image = image_,
                                         .viewType = key.type,
                                         .format = toVulkan(options.format),
                                         .subresourceRange = range}};
}

}  // namespace corsac::gpu
