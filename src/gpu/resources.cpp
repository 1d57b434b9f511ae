#include "gpu/resources.hpp"

namespace corsac::gpu {

OwnedMemory::OwnedMemory(DevicePtr device, const VkMemoryRequirements& needs, Placement placement, bool forImage)
    : device_(std::move(device)), allocation_(device_->allocate(needs, placement, forImage)) {}

OwnedMemory& OwnedMemory::operator=(OwnedMemory other) noexcept {
    std::swap(device_, other.device_);
    std::swap(allocation_, other.allocation_);
    return *this;
}

OwnedMemory::~OwnedMemory() {
    if (device_) device_->retire([&memory = device_->memory(), allocation = allocation_] { memory.free(allocation); });
}

Buffer::Buffer(const DevicePtr& device, VkDeviceSize size, Placement placement) : size_(size) {
    constexpr VkBufferUsageFlags everyUse = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                            VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                            VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                            VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    buffer_ = {device, vkCreateBuffer, vkDestroyBuffer,
               VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = everyUse}};
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device->handle(), buffer_, &needs);
    memory_ = {device, needs, placement, false};
    check(vkBindBufferMemory(device->handle(), buffer_, memory_->memory, memory_->offset), "making a buffer");
}

Image::Image(DevicePtr device, const ImageSpec& spec, VkImage borrowed)
    : device_(std::move(device)), spec_(spec), image_(borrowed) {}

Image::Image(const DevicePtr& device, const ImageSpec& spec) : device_(device), spec_(spec) {
    owned_ = {device, vkCreateImage, vkDestroyImage,
              VkImageCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                .flags = spec.cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
                                .imageType = VK_IMAGE_TYPE_2D,
                                .format = spec.format,
                                .extent = {spec.width, spec.height, 1},
                                .mipLevels = spec.levels,
                                .arrayLayers = spec.layers,
                                .samples = spec.samples,
                                .usage = spec.usage}};
    image_ = owned_;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device->handle(), image_, &needs);
    memory_ = {device, needs, Placement::Device, true};
    check(vkBindImageMemory(device->handle(), image_, memory_->memory, memory_->offset), "making an image");
}

VkImageSubresourceRange Image::everything() const {
    VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
    if (spec_.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
    if (spec_.format == device_->depthStencilFormat()) aspect |= VK_IMAGE_ASPECT_STENCIL_BIT;
    return {aspect, 0, spec_.levels, 0, spec_.layers};
}

Owned<VkImageView> Image::makeView(VkImageViewType type, const VkImageSubresourceRange& range) const {
    return {device_, vkCreateImageView, vkDestroyImageView,
            VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image_,
                                  .viewType = type,
                                  .format = spec_.format,
                                  .subresourceRange = range}};
}

VkImageView Image::view() {
    if (view_) return view_;
    VkImageSubresourceRange range = everything();
    range.aspectMask &= ~VK_IMAGE_ASPECT_STENCIL_BIT;
    view_ = makeView(spec_.cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D_ARRAY, range);
    return view_;
}

VkImageView Image::attachment(std::uint32_t layer) {
    attachments_.resize(spec_.layers);
    if (!attachments_[layer])
        attachments_[layer] = makeView(VK_IMAGE_VIEW_TYPE_2D, {everything().aspectMask, 0, 1, layer, 1});
    return attachments_[layer];
}

void Image::transition(VkCommandBuffer commands, VkImageLayout layout) {
    const VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                      .oldLayout = layout_,
                                      .newLayout = layout,
                                      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                      .image = image_,
                                      .subresourceRange = everything()};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &change);
    layout_ = layout;
}

}  // namespace corsac::gpu
