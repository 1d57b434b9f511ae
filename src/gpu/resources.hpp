#pragma once

#include "gpu/device.hpp"

namespace corsac::gpu {

// A share of device memory that goes back once the GPU is done with it.
class OwnedMemory {
public:
    OwnedMemory() = default;
    OwnedMemory(DevicePtr device, const VkMemoryRequirements& needs, Placement placement, bool forImage);
    OwnedMemory(OwnedMemory&&) noexcept = default;
    OwnedMemory& operator=(OwnedMemory other) noexcept;
    ~OwnedMemory();

    const Memory::Allocation* operator->() const { return &allocation_; }

private:
    DevicePtr device_;
    Memory::Allocation allocation_;
};

// Good for every use that Corsac makes of a buffer.
class Buffer {
public:
    Buffer() = default;
    Buffer(const DevicePtr& device, VkDeviceSize size, Placement placement);

    VkBuffer handle() const { return buffer_; }
    VkDeviceSize size() const { return size_; }
    // Null unless the CPU can reach it.
    std::byte* data() const { return memory_->mapped; }

private:
    OwnedMemory memory_;
    Owned<VkBuffer> buffer_;
    VkDeviceSize size_ = 0;
};

struct ImageSpec {
    std::uint32_t width = 1, height = 1;
    VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    VkImageUsageFlags usage = 0;
    std::uint32_t levels = 1, layers = 1;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    bool cube = false;  // of six layers
    friend bool operator==(const ImageSpec&, const ImageSpec&) = default;
};

class Image {
public:
    Image() = default;
    Image(const DevicePtr& device, const ImageSpec& spec);
    // Wraps an image that a swapchain owns.
    Image(DevicePtr device, const ImageSpec& spec, VkImage borrowed);

    explicit operator bool() const { return image_ != VK_NULL_HANDLE; }
    VkImage handle() const { return image_; }
    const ImageSpec& spec() const { return spec_; }
    VkImageLayout layout() const { return layout_; }
    // Every level and layer, as an array or a cube, for sampling. It leaves out any stencil.
    VkImageView view();
    // The top level of one layer, for drawing into.
    VkImageView attachment(std::uint32_t layer = 0);

    // Orders later uses of the image after earlier ones, and moves it to `layout`.
    void transition(VkCommandBuffer commands, VkImageLayout layout);
    // Says that the next transition need not keep the contents.
    void discard() { layout_ = VK_IMAGE_LAYOUT_UNDEFINED; }
    VkImageSubresourceRange everything() const;

private:
    Owned<VkImageView> makeView(VkImageViewType type, const VkImageSubresourceRange& range) const;

    DevicePtr device_;
    ImageSpec spec_;
    OwnedMemory memory_;
    Owned<VkImage> owned_;
    VkImage image_ = VK_NULL_HANDLE;
    Owned<VkImageView> view_;
    std::vector<Owned<VkImageView>> attachments_;
    VkImageLayout layout_ = VK_IMAGE_LAYOUT_UNDEFINED;
};

}  // namespace corsac::gpu
