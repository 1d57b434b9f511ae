#pragma once

#include "gpu/choice.hpp"
#include "gpu/instance.hpp"
#include "gpu/memory.hpp"

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

namespace corsac::gpu {

// Counts submissions to the queue, from 1.
using Serial = std::uint64_t;

// The logical device and its one queue, shared by every Draw in the process.
class Device {
public:
    // The first call chooses the device, preferring one that can show `surface` if there is one.
    static std::shared_ptr<Device> shared(VkSurfaceKHR surface = VK_NULL_HANDLE);

    explicit Device(VkSurfaceKHR surface);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    VkDevice handle() const { return device_; }
    const Adapter& adapter() const { return adapter_; }
    const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }
    VkQueue queue() const { return queue_; }
    Memory& memory() { return *memory_; }
    // If memory is short, it waits for what has been retired.
    Memory::Allocation allocate(const VkMemoryRequirements& needs, Placement placement, bool forImage);
    bool isSoftware() const { return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
    VkFormat depthStencilFormat() const { return depthStencilFormat_; }
    // The largest usable count that is at most `wanted`.
    VkSampleCountFlagBits sampleCount(int wanted) const;

    Serial submit(VkCommandBuffer commands, VkSemaphore wait = VK_NULL_HANDLE, VkSemaphore signal = VK_NULL_HANDLE);
    Serial lastSubmitted() const { return submitted_; }
    bool finished(Serial serial);
    void waitFor(Serial serial);
    // Waits for everything, and destroys all that was retired. Never throws.
    void settle();
    // Milliseconds spent in waitFor so far.
    double waitedMs() const { return waitedMs_; }

    // Runs `destroy` once the GPU is done with everything submitted or being recorded now.
    void retire(std::function<void()> destroy);
    // Brackets the recording of commands, during which retired objects may still be named by them.
    void setRecording(bool recording) { recording_ = recording; }

private:
    void destroyRetired();

    std::shared_ptr<Instance> instance_;
    Adapter adapter_;
    VkPhysicalDeviceProperties properties_{};
    VkDevice device_ = VK_NULL_HANDLE;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkSemaphore timeline_ = VK_NULL_HANDLE;
    std::optional<Memory> memory_;
    VkFormat depthStencilFormat_ = VK_FORMAT_D32_SFLOAT_S8_UINT;
    Serial submitted_ = 0, finished_ = 0;
    bool recording_ = false;
    double waitedMs_ = 0;
    std::deque<std::pair<Serial, std::function<void()>>> retired_;
};

using DevicePtr = std::shared_ptr<Device>;

// Owns a Vulkan handle, and retires it when dropped.
template <class Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(DevicePtr device, Handle handle, Destroy destroy)
        : device_(std::move(device)), handle_(handle), destroy_(destroy) {}
    // Calls one of Vulkan's vkCreate functions.
    template <class Create, class Info>
    Owned(DevicePtr device, Create create, Destroy destroy, const Info& info)
        : device_(std::move(device)), destroy_(destroy) {
        check(create(device_->handle(), &info, nullptr, &handle_), "making a GPU object");
    }
    Owned(Owned&& other) noexcept { swap(other); }
    Owned& operator=(Owned other) noexcept {
        swap(other);
        return *this;
    }
    ~Owned() {
        if (handle_)
            device_->retire([device = device_->handle(), handle = handle_, destroy = destroy_] {
                destroy(device, handle, nullptr);
            });
    }

    operator Handle() const { return handle_; }

private:
    void swap(Owned& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
    }

    DevicePtr device_;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

}  // namespace corsac::gpu
