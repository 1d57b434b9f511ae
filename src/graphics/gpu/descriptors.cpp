#include "gpu/descriptors.hpp"

#include "gpu/barriers.hpp"
#include "gpu/convert.hpp"
#include "gpu/pipelines.hpp"

namespace corsac::gpu {

using std::uint32_t;

namespace {

// A pool has this many descriptors of each kind, which is more than the largest set has in all.
constexpr uint32_t setsPerPool = 128, descriptorsPerPool = 512;

// A dynamic offset has 32 bits, so the descriptor holds the rest.
constexpr std::uint64_t dynamicMask = UINT32_MAX;

std::span<const gfx::Slot> slotsOf(const gfx::BoundSet& set) { return set.program->sets[set.set].slots; }

// Whether one descriptor set serves both, as it does for draws that differ only in their uniforms' values.
bool differOnlyInOffset(const gfx::CommandList& list, const gfx::BoundSet& a, const gfx::BoundSet& b) {
    if (a.program->sets[a.set].shape != b.program->sets[b.set].shape ||
        a.program->compute.empty() != b.program->compute.empty())
        return false;
    const std::span<const gfx::Slot> slots = slotsOf(a);
    const gfx::Slot* dynamic = dynamicSlotOf(slots);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const gfx::Bound &first = list.bound[a.first + i], &second = list.bound[b.first + i];
        if (slots[i].kind == gfx::SlotKind::Texture) {
            if (first.texture != second.texture || *first.sampler != *second.sampler) return false;
            continue;
        }
        const gfx::Slice &was = first.binding->buffer, &is = second.binding->buffer;
        if (slots[i].kind == gfx::SlotKind::StorageTexture || was.buffer != is.buffer) return false;
        if (&slots[i] == dynamic ? (was.offset ^ is.offset) > dynamicMask
                                 : was.offset != is.offset || was.size != is.size)
            return false;
    }
    return true;
}

}  // namespace

void Descriptors::reset() {
    for (const auto& pool : std::span(pools_).first(poolsUsed_)) vkResetDescriptorPool(device_->handle(), pool, 0);
    poolsUsed_ = setsLeft_ = 0;
    sets_.clear();
    latest_ = {};
}

VkDescriptorSet Descriptors::allocate(VkDescriptorSetLayout layout, uint32_t descriptors) {
    if (setsLeft_ == 0 || descriptorsLeft_ < descriptors) {
        std::array<VkDescriptorPoolSize, 5> sizes{{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, setsPerPool}}};
        for (std::size_t kind = 0; kind + 1 < sizes.size(); ++kind)
            sizes[kind + 1] = {toVulkan(gfx::SlotKind(kind)), descriptorsPerPool};
        if (poolsUsed_ == pools_.size())
            pools_.emplace_back(device_, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                           .maxSets = setsPerPool,
                                                           .poolSizeCount = sizes.size(),
                                                           .pPoolSizes = sizes.data()});
        ++poolsUsed_;
        setsLeft_ = setsPerPool, descriptorsLeft_ = descriptorsPerPool;
    }
    --setsLeft_, descriptorsLeft_ -= descriptors;
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pools_[poolsUsed_ - 1],
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(device_->handle(), &info, &set), "binding textures");
    return set;
}

VkDescriptorSet Descriptors::write(const gfx::CommandList& list, const gfx::BoundSet& source) {
    const std::span<const gfx::Slot> slots = slotsOf(source);
    const gfx::Slot* dynamic = dynamicSlotOf(slots);
    VkDescriptorSet set = allocate(Program::of(*source.program).sets[source.set], slots.size());
    if (writes_.size() < slots.size())
        writes_.resize(slots.size()), buffers_.resize(slots.size()), images_.resize(slots.size());
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const gfx::Slot& slot = slots[i];
        const auto& [binding, state, sampler] = list.bound[source.first + i];
        if (slot.kind == gfx::SlotKind::Texture) {
            Texture& texture = Texture::of(state);
            // Neighbours are often alike, as a row of empty slots is.
            const bool same = i > 0 && slots[i - 1].kind == slot.kind && slots[i - 1].textureKind == slot.textureKind &&
                              list.bound[source.first + i - 1].texture == state &&
                              list.bound[source.first + i - 1].sampler == sampler;
            images_[i] = same ? images_[i - 1]
                              : VkDescriptorImageInfo{device_->sampler(*sampler), texture.view(slot.textureKind),
                                                      layoutFor(texture, gfx::Access::Read)};
        } else if (slot.kind == gfx::SlotKind::StorageTexture) {
            images_[i] = {VK_NULL_HANDLE, Texture::of(state).view(slot.textureKind, binding->level),
                          VK_IMAGE_LAYOUT_GENERAL};
        } else {
            const gfx::Slice& slice = binding->buffer;
            buffers_[i] = {Buffer::handleOf(slice.buffer.data().get()),
                           &slot == dynamic ? slice.offset & ~dynamicMask : slice.offset,
                           slot.kind == gfx::SlotKind::UniformBuffer ? slot.bytes : slice.size};
        }
        writes_[i] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                      .dstSet = set,
                      .dstBinding = uint32_t(slot.binding),
                      .dstArrayElement = uint32_t(slot.element),
                      .descriptorCount = 1,
                      .descriptorType =
                          &slot == dynamic ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC : toVulkan(slot.kind),
                      .pImageInfo = &images_[i],
                      .pBufferInfo = &buffers_[i]};
    }
    vkUpdateDescriptorSets(device_->handle(), slots.size(), writes_.data(), 0, nullptr);
    return set;
}

void Descriptors::writeUpTo(const gfx::CommandList& list, uint32_t index) {
    while (sets_.size() <= index) {
        const gfx::BoundSet& source = list.sets[sets_.size()];
        std::optional<std::size_t>& latest = latest_[source.set];
        const bool reuses = latest && differOnlyInOffset(list, list.sets[*latest], source);
        Set set{reuses ? sets_[*latest].handle : write(list, source)};
        const std::span<const gfx::Slot> slots = slotsOf(source);
        if (const gfx::Slot* dynamic = dynamicSlotOf(slots))
            set.offset = uint32_t(list.bound[source.first + (dynamic - slots.data())].binding->buffer.offset);
        latest = sets_.size();
        sets_.push_back(set);
    }
}

}  // namespace corsac::gpu
