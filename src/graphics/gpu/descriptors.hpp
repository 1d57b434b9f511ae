#pragma once

#include "gfx/command_list.hpp"
#include "gpu/device.hpp"

namespace corsac::gpu {

// The descriptor sets of one submission.
class Descriptors {
public:
    struct Set {
        VkDescriptorSet handle;
        std::optional<std::uint32_t> offset;  // of its dynamic slot
    };

    explicit Descriptors(DevicePtr device) : device_(std::move(device)) {}

    // Once the GPU has finished with the last ones.
    void reset();
    // Makes the sets of the list, as far as that one. Its programs must have their pipelines.
    void writeUpTo(const gfx::CommandList& list, std::uint32_t index);
    const Set& operator[](std::uint32_t index) const { return sets_[index]; }

private:
    VkDescriptorSet allocate(VkDescriptorSetLayout layout, std::uint32_t descriptors);
    VkDescriptorSet write(const gfx::CommandList& list, const gfx::BoundSet& source);

    DevicePtr device_;
    std::vector<Owned<VkDescriptorPool>> pools_;
    std::size_t poolsUsed_ = 0;
    std::uint32_t setsLeft_ = 0, descriptorsLeft_ = 0;  // in the last pool that is used
    std::vector<Set> sets_;
    std::array<std::optional<std::size_t>, gfx::maxSets> latest_;  // in sets_, for each number of set
    std::vector<VkWriteDescriptorSet> writes_;
    std::vector<VkDescriptorBufferInfo> buffers_;
    std::vector<VkDescriptorImageInfo> images_;
};

}  // namespace corsac::gpu
