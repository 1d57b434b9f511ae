#pragma once

#include "base/jobs.hpp"
#include "gfx/device.hpp"
#include "gpu/choice.hpp"
#include "gpu/instance.hpp"
#include "gpu/memory.hpp"
#include "gpu/pipeline_cache.hpp"

#include <deque>
#include <functional>
#include <utility>

namespace corsac::gpu {

using gfx::Serial;

// The logical device and its one Vulkan queue, shared by every Draw in the process.
class Device final : public gfx::Device, public std::enable_shared_from_this<Device> {
public:
    using Trial = std::function<void(const std::shared_ptr<Device>&)>;

    // The first call chooses the device: the first that can show `surface`, and for which `trial` throws no Error.
    // `trial` is called with the device that is given, whichever call chose it.
    static std::shared_ptr<Device> shared(VkSurfaceKHR surface = VK_NULL_HANDLE, const Trial& trial = {});

    explicit Device(Adapter adapter);
    ~Device() override;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    VkDevice handle() const { return device_; }
    const Adapter& adapter() const { return adapter_; }
    const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }
    VkQueue queue() const { return queue_; }
    VkPipelineCache pipelineCache() const { return pipelineCache_->handle(); }
    VkSampler sampler(const gfx::Sampler& wanted);
    // The first call waits for the pipelines that are being compiled ahead. A game's second frame often needs them,
    // and a longer start is better than a stall once the picture shows.
    void finishFirstCompiles();

    // If memory is short, it waits for what has been retired.
    Allocation allocate(const VkMemoryRequirements& needs, gfx::Memory memory);
    void free(const Allocation& allocation);
    // Runs `destroy` once the GPU is done with everything submitted so far.
    void retire(std::function<void()> destroy);
    Serial submit(VkCommandBuffer commands, VkSemaphore signal);
    // As `waitFor`, for a caller that counts the time itself.
    void waitUncounted(Serial serial);

    Serial lastSubmitted() const override { return submitted_; }
    bool finished(Serial serial) override;
    void waitFor(Serial serial) override;
    void settle() override;
    double waitedMs() const override { return waitedMs_; }
    std::uint64_t memoryBytes() const override { return allocator_->bytes(); }

private:
    std::shared_ptr<gfx::TextureState> makeTexture(const gfx::TextureOptions& options, gfx::Texture replaced) override;
    std::shared_ptr<gfx::BufferState> makeBuffer(std::uint64_t bytes, gfx::Memory memory) override;
    void compileAhead(gfx::Pipeline& pipeline) override;
    void destroyRetired();
    void close();

    std::shared_ptr<Instance> instance_;
    Adapter adapter_;
    VkPhysicalDeviceProperties properties_{};
    float maxAnisotropy_ = 1;
    VkDevice device_ = VK_NULL_HANDLE;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkSemaphore timeline_ = VK_NULL_HANDLE;
    std::optional<Allocator> allocator_;
    std::optional<PipelineCache> pipelineCache_;
    std::vector<std::pair<gfx::Sampler, VkSampler>> samplers_;
    std::optional<JobQueue> compilers_;  // from the first call of prepare
    bool hasCompiled_ = false;
    Serial submitted_ = 0, finished_ = 0;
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
