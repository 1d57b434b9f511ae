#pragma once

#include "gpu/device.hpp"

namespace corsac::gpu {

// A share of device memory that goes back once the GPU is done with it.
struct OwnedMemory : Allocation {
    OwnedMemory(const DevicePtr& device, const VkMemoryRequirements& needs, gfx::Memory memory)
        : Allocation(device->allocate(needs, memory)), device(device) {}
    ~OwnedMemory() { device->free(*this); }
    OwnedMemory(const OwnedMemory&) = delete;
    OwnedMemory& operator=(const OwnedMemory&) = delete;

    DevicePtr device;
};

class Buffer final : public gfx::BufferState {
public:
    Buffer(const DevicePtr& device, std::uint64_t bytes, gfx::Memory memory);

    static VkBuffer handleOf(const gfx::BufferState* state) { return static_cast<const Buffer*>(state)->buffer_; }

private:
    std::optional<OwnedMemory> memory_;
    Owned<VkBuffer> buffer_;
};

class Texture final : public gfx::TextureState {
public:
    Texture(DevicePtr device, const gfx::TextureOptions& wanted, gfx::Texture replaced);
    // Wraps an image that a swapchain owns.
    Texture(DevicePtr device, const gfx::TextureOptions& wanted, VkImage borrowed, VkImageUsageFlags usage);

    static Texture& of(gfx::Resource* state) { return *static_cast<Texture*>(state); }

    VkImage handle() const { return image_; }
    VkImageSubresourceRange everything() const;
    // Every layer, with no stencil: of all levels for a sampler, or of one as a storage image.
    VkImageView view(gfx::TextureKind kind, std::optional<int> level = {});
    VkImageView targetView(int level, int layer);

    // As the commands encoded so far leave it. One layout holds for all its levels and layers.
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
    bool needsZeroing = false;  // nothing has used it yet

private:
    struct ViewKey {
        VkImageViewType type;
        int level, layer;  // -1 for all
        friend auto operator<=>(const ViewKey&, const ViewKey&) = default;
    };

    void takeMemory(VkMemoryRequirements needs, gfx::Texture replaced);
    VkImageView findView(const ViewKey& key);

    DevicePtr device_;
    std::shared_ptr<OwnedMemory> memory_;  // shared with a texture that it replaced
    Owned<VkImage> owned_;
    VkImage image_ = VK_NULL_HANDLE;
    std::map<ViewKey, Owned<VkImageView>> views_;
};

}  // namespace corsac::gpu
