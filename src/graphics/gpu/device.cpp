#include "gpu/device.hpp"

#include "base/stopwatch.hpp"
#include "gpu/convert.hpp"
#include "gpu/pipelines.hpp"
#include "gpu/resources.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace corsac::gpu {

std::shared_ptr<Device> Device::shared(VkSurfaceKHR surface, const Trial& trial) {
    static std::weak_ptr<Device> current;
    auto device = current.lock();
    if (device && trial) trial(device);
    if (device) return device;
    const auto instance = Instance::shared();
    openAdapter(instance->handle(), surface, [&](const Adapter& adapter) {
        auto candidate = std::make_shared<Device>(adapter);
        if (trial) trial(candidate);
        current = device = std::move(candidate);
    });
    return device;
}

Device::Device(Adapter adapter) : instance_(Instance::shared()), adapter_(std::move(adapter)) {
    vkGetPhysicalDeviceProperties(adapter_.handle, &properties_);
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(adapter_.handle, &offered);
    info_ = infoOf(adapter_.handle, properties_, offered);
    if (offered.samplerAnisotropy) maxAnisotropy_ = std::min(limits().maxSamplerAnisotropy, 16.0F);

    VkPhysicalDeviceVulkan13Features features13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                .shaderDemoteToHelperInvocation = VK_TRUE,
                                                .shaderTerminateInvocation = VK_TRUE,
                                                .dynamicRendering = VK_TRUE,
                                                .maintenance4 = VK_TRUE};
    VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                                .pNext = &features13,
                                                .timelineSemaphore = VK_TRUE};
    // Nothing else can keep a game's shader from indexing outside a buffer.
    const VkPhysicalDeviceFeatures features{.robustBufferAccess = VK_TRUE,
                                            .fullDrawIndexUint32 = offered.fullDrawIndexUint32,
                                            .independentBlend = VK_TRUE,
                                            .multiDrawIndirect = VK_TRUE,
                                            .drawIndirectFirstInstance = VK_TRUE,
                                            .fillModeNonSolid = offered.fillModeNonSolid,
                                            .largePoints = offered.largePoints,
                                            .samplerAnisotropy = offered.samplerAnisotropy,
                                            .textureCompressionBC = offered.textureCompressionBC};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = adapter_.queueFamily,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const char* swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    adapter_.hasSwapchain = adapter_.hasSwapchain && vkDestroySurfaceKHR;
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features12,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = adapter_.hasSwapchain ? 1U : 0U,
                                  .ppEnabledExtensionNames = &swapchain,
                                  .pEnabledFeatures = &features};
    check(vkCreateDevice(adapter_.handle, &info, nullptr, &device_), "opening the device");
    volkLoadDevice(device_);
    vkGetDeviceQueue(device_, adapter_.queueFamily, 0, &queue_);

    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo semaphore{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type};
    try {
        check(vkCreateSemaphore(device_, &semaphore, nullptr, &timeline_), "opening the device");
        allocator_.emplace(instance_->handle(), adapter_.handle, device_);
        pipelineCache_.emplace(device_, properties_);
    } catch (...) {
        close();
        throw;
    }
}

Device::~Device() {
    settle();
    close();
}

void Device::close() {
    for (const auto& [options, sampler] : samplers_) vkDestroySampler(device_, sampler, nullptr);
    pipelineCache_.reset();
    allocator_.reset();
    vkDestroySemaphore(device_, timeline_, nullptr);
    vkDestroyDevice(device_, nullptr);
}

std::shared_ptr<gfx::TextureState> Device::makeTexture(const gfx::TextureOptions& options, gfx::Texture replaced) {
    return std::make_shared<Texture>(shared_from_this(), options, std::move(replaced));
}

std::shared_ptr<gfx::BufferState> Device::makeBuffer(std::uint64_t bytes, gfx::Memory memory) {
    if (bytes > allocator_->maxBytes()) gfx::failForMemory("making a buffer");
    return std::make_shared<Buffer>(shared_from_this(), bytes, memory);
}

void Device::compileAhead(gfx::Pipeline& pipeline) {
    if (!compilers_) compilers_.emplace(spareCores(4));
    Pipeline::of(shared_from_this(), pipeline).compileAhead(*compilers_);
}

void Device::finishFirstCompiles() {
    if (!std::exchange(hasCompiled_, true) && compilers_) compilers_->wait();
}

// Samplers last as long as the device, which takes only a few thousand, so their numbers are rounded.
VkSampler Device::sampler(const gfx::Sampler& wanted) {
    gfx::Sampler options = wanted;
    const float most = limits().maxSamplerLodBias;
    if (options.levelBias != 0) options.levelBias = std::trunc(8 * std::clamp(options.levelBias, -most, most)) / 8;
    if (options.anisotropy > 1) options.anisotropy = std::uint8_t(std::min(float(options.anisotropy), maxAnisotropy_));
    for (const auto& [made, handle] : samplers_)
        if (made == options) return handle;
    if (samplers_.size() >= limits().maxSamplerAllocationCount) gfx::failForMemory("making a sampler");
    const VkSamplerCreateInfo info = toVulkan(options);
    VkSampler handle = VK_NULL_HANDLE;
    check(vkCreateSampler(device_, &info, nullptr, &handle), "making a sampler");
    return samplers_.emplace_back(options, handle).second;
}

Allocation Device::allocate(const VkMemoryRequirements& needs, gfx::Memory memory) {
    try {
        return allocator_->allocate(needs, memory);
    } catch (const gfx::OutOfMemory&) {
        if (retired_.empty()) throw;
        waitFor(submitted_);
        return allocator_->allocate(needs, memory);
    }
}

void Device::free(const Allocation& allocation) {
    retire([this, allocation] { allocator_->free(allocation); });
}

Serial Device::submit(VkCommandBuffer commands, VkSemaphore signal) {
    const std::array<VkSemaphore, 2> signals{timeline_, signal};
    const std::array<std::uint64_t, 2> values{submitted_ + 1, 0};
    const std::uint32_t signalCount = signal ? 2 : 1;
    const VkTimelineSemaphoreSubmitInfo timeline{.sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                                 .signalSemaphoreValueCount = signalCount,
                                                 .pSignalSemaphoreValues = values.data()};
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .pNext = &timeline,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands,
                            .signalSemaphoreCount = signalCount,
                            .pSignalSemaphores = signals.data()};
    check(vkQueueSubmit(queue_, 1, &info, VK_NULL_HANDLE), "submitting a frame");
    return ++submitted_;
}

bool Device::finished(Serial serial) {
    if (serial > finished_) {
        check(vkGetSemaphoreCounterValue(device_, timeline_, &finished_), "asking about a frame");
        destroyRetired();
    }
    return serial <= finished_;
}

void Device::waitFor(Serial serial) {
    if (serial <= finished_) return;
    const Stopwatch stopwatch;
    waitUncounted(serial);
    waitedMs_ += stopwatch.ms();
}

void Device::waitUncounted(Serial serial) {
    if (serial <= finished_) return;
    const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                   .semaphoreCount = 1,
                                   .pSemaphores = &timeline_,
                                   .pValues = &serial};
    check(vkWaitSemaphores(device_, &info, UINT64_MAX), "waiting for a frame");
    finished_ = serial;
    destroyRetired();
}

void Device::settle() {
    vkDeviceWaitIdle(device_);
    finished_ = submitted_;
    for (auto& [serial, destroy] : std::exchange(retired_, {})) destroy();
    pipelineCache_->save();
}

void Device::retire(std::function<void()> destroy) {
    retired_.emplace_back(submitted_, std::move(destroy));
    destroyRetired();
}

void Device::destroyRetired() {
    while (!retired_.empty() && retired_.front().first <= finished_) {
        retired_.front().second();
        retired_.pop_front();
    }
}

}  // namespace corsac::gpu
