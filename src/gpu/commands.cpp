#include "gpu/commands.hpp"

namespace corsac::gpu {

namespace {

constexpr std::uint32_t setsPerPool = 64;

Owned<VkDescriptorPool> makeSetPool(const DevicePtr& device) {
    // Enough for a pool to be full of the largest sets.
    const std::array<VkDescriptorPoolSize, 4> sizes{{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 2 * setsPerPool},
                                                     {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 8 * setsPerPool},
                                                     {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, setsPerPool},
                                                     {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 12 * setsPerPool}}};
    return {device, vkCreateDescriptorPool, vkDestroyDescriptorPool,
            VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = setsPerPool,
                                       .poolSizeCount = sizes.size(),
                                       .pPoolSizes = sizes.data()}};
}

}  // namespace

Commands::Commands(DevicePtr device) : device_(std::move(device)) {
    for (Slot& slot : slots_) {
        slot.pool = {device_, vkCreateCommandPool, vkDestroyCommandPool,
                     VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                             .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                             .queueFamilyIndex = device_->adapter().queueFamily}};
        const VkCommandBufferAllocateInfo info{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = slot.pool, .commandBufferCount = 1};
        check(vkAllocateCommandBuffers(device_->handle(), &info, &slot.buffer), "making a command buffer");
        if (device_->limits().timestampComputeAndGraphics)
            slot.timer = {device_, vkCreateQueryPool, vkDestroyQueryPool,
                          VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                                .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                                .queryCount = 2}};
    }
}

VkCommandBuffer Commands::begin() {
    Slot& slot = current();
    device_->waitFor(slot.serial);
    readTime(slot);
    check(vkResetCommandPool(device_->handle(), slot.pool, 0), "starting a frame");
    for (const auto& pool : slot.setPools) vkResetDescriptorPool(device_->handle(), pool, 0);
    slot.setCount = 0;

    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(slot.buffer, &info), "starting a frame");
    device_->setRecording(true);
    if (slot.timer) {
        vkCmdResetQueryPool(slot.buffer, slot.timer, 0, 2);
        // At the bottom of the pipe, so that the time leaves out what remains of the submission before.
        vkCmdWriteTimestamp(slot.buffer, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, slot.timer, 0);
        slot.timing = true;
    }
    return slot.buffer;
}

VkDescriptorSet Commands::allocateSet(VkDescriptorSetLayout layout) {
    Slot& slot = current();
    const std::size_t pool = slot.setCount++ / setsPerPool;
    if (pool == slot.setPools.size()) slot.setPools.push_back(makeSetPool(device_));
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = slot.setPools[pool],
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(device_->handle(), &info, &set), "binding textures");
    return set;
}

void Commands::stopTimer() {
    Slot& slot = current();
    if (std::exchange(slot.timing, false))
        vkCmdWriteTimestamp(slot.buffer, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, slot.timer, 1);
}

Serial Commands::submit(bool isFrame, VkSemaphore wait, VkSemaphore signal) {
    Slot& slot = current();
    stopTimer();
    check(vkEndCommandBuffer(slot.buffer), "ending a frame");
    slot.serial = device_->submit(slot.buffer, wait, signal);
    slot.timeUnread = isFrame && slot.timer;
    ++submissionCount_;
    return slot.serial;
}

double Commands::gpuMs() {
    for (int age = 0; age < framesInFlight; ++age) {
        Slot& slot = slots_[(submissionCount_ + age) % framesInFlight];
        if (device_->finished(slot.serial)) readTime(slot);
    }
    return gpuMs_;
}

void Commands::readTime(Slot& slot) {
    if (!std::exchange(slot.timeUnread, false)) return;
    std::array<std::uint64_t, 2> ticks{};
    if (vkGetQueryPoolResults(device_->handle(), slot.timer, 0, 2, sizeof ticks, ticks.data(), sizeof ticks[0],
                              VK_QUERY_RESULT_64_BIT) == VK_SUCCESS &&
        ticks[1] >= ticks[0])
        gpuMs_ = static_cast<double>(ticks[1] - ticks[0]) * device_->limits().timestampPeriod * 1e-6;
}

}  // namespace corsac::gpu
