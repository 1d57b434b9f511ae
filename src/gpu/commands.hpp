#pragma once

#include "gpu/device.hpp"

#include <array>

namespace corsac::gpu {

inline constexpr int framesInFlight = 2;

// The command buffers of the submissions in flight, with their descriptor sets and timers.
class Commands {
public:
    explicit Commands(DevicePtr device);

    // Waits until the oldest submission has finished, and starts recording in its place.
    VkCommandBuffer begin();
    // A set that lasts until the commands being recorded have run.
    VkDescriptorSet allocateSet(VkDescriptorSetLayout layout);
    // What is recorded after this does not count for gpuMs.
    void stopTimer();
    // `isFrame` makes its time on the GPU count for gpuMs.
    Serial submit(bool isFrame, VkSemaphore wait = VK_NULL_HANDLE, VkSemaphore signal = VK_NULL_HANDLE);

    // Of the newest frame that has finished.
    double gpuMs();
    int submissionCount() const { return submissionCount_; }

private:
    struct Slot {
        Owned<VkCommandPool> pool;
        VkCommandBuffer buffer = VK_NULL_HANDLE;
        Owned<VkQueryPool> timer;
        std::vector<Owned<VkDescriptorPool>> setPools;
        std::uint32_t setCount = 0;
        Serial serial = 0;
        bool timing = false, timeUnread = false;
    };

    Slot& current() { return slots_[submissionCount_ % framesInFlight]; }
    void readTime(Slot& slot);

    DevicePtr device_;
    std::array<Slot, framesInFlight> slots_;
    int submissionCount_ = 0;
    double gpuMs_ = 0;
};

}  // namespace corsac::gpu
