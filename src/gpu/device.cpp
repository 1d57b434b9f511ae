#include "gpu/device.hpp"

#include "base/stopwatch.hpp"

#include <array>

namespace corsac::gpu {

std::shared_ptr<Device> Device::shared(VkSurfaceKHR surface) {
    static std::weak_ptr<Device> current;
    auto device = current.lock();
    if (!device) current = device = std::make_shared<Device>(surface);
    return device;
}

Device::Device(VkSurfaceKHR surface)
    : instance_(Instance::shared()), adapter_(chooseAdapter(instance_->handle(), surface)) {
    vkGetPhysicalDeviceProperties(adapter_.handle, &properties_);
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(adapter_.handle, &offered);
    // Vulkan promises one of the two.
    VkFormatProperties format;
    vkGetPhysicalDeviceFormatProperties(adapter_.handle, depthStencilFormat_, &format);
    if (!(format.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT))
        depthStencilFormat_ = VK_FORMAT_D24_UNORM_S8_UINT;

    VkPhysicalDeviceVulkan13Features features13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                .shaderDemoteToHelperInvocation = VK_TRUE,
                                                .shaderTerminateInvocation = VK_TRUE,
                                                .dynamicRendering = VK_TRUE,
                                                .maintenance4 = VK_TRUE};
    VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                                .pNext = &features13,
                                                .timelineSemaphore = VK_TRUE};
    const VkPhysicalDeviceFeatures features{.fullDrawIndexUint32 = offered.fullDrawIndexUint32,
                                            .multiDrawIndirect = VK_TRUE,
                                            .drawIndirectFirstInstance = VK_TRUE};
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
    memory_.emplace(adapter_.handle, device_);

    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo semaphore{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type};
    const VkResult result = vkCreateSemaphore(device_, &semaphore, nullptr, &timeline_);
    if (result < 0) vkDestroyDevice(device_, nullptr);
    check(result, "opening the device");
}

Device::~Device() {
    settle();
    vkDestroySemaphore(device_, timeline_, nullptr);
    vkDestroyDevice(device_, nullptr);
}

Memory::Allocation Device::allocate(const VkMemoryRequirements& needs, Placement placement, bool forImage) {
    try {
        return memory_->allocate(needs, placement, forImage);
    } catch (const OutOfMemory&) {
        if (retired_.empty()) throw;
        waitFor(submitted_);
        return memory_->allocate(needs, placement, forImage);
    }
}

VkSampleCountFlagBits Device::sampleCount(int wanted) const {
    const VkSampleCountFlags usable = limits().framebufferColorSampleCounts & limits().framebufferDepthSampleCounts &
                                      limits().framebufferStencilSampleCounts;
    int count = VK_SAMPLE_COUNT_64_BIT;
    while (count > 1 && (count > wanted || !(usable & count))) count /= 2;
    return static_cast<VkSampleCountFlagBits>(count);
}

Serial Device::submit(VkCommandBuffer commands, VkSemaphore wait, VkSemaphore signal) {
    const std::array<VkSemaphore, 2> signals{timeline_, signal};
    const std::array<std::uint64_t, 2> values{submitted_ + 1, 0};
    const std::uint32_t signalCount = signal ? 2 : 1;
    const VkPipelineStageFlags waitStage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkTimelineSemaphoreSubmitInfo timeline{.sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                                 .signalSemaphoreValueCount = signalCount,
                                                 .pSignalSemaphoreValues = values.data()};
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .pNext = &timeline,
                            .waitSemaphoreCount = wait ? 1U : 0U,
                            .pWaitSemaphores = &wait,
                            .pWaitDstStageMask = &waitStage,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands,
                            .signalSemaphoreCount = signalCount,
                            .pSignalSemaphores = signals.data()};
    recording_ = false;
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
    const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                   .semaphoreCount = 1,
                                   .pSemaphores = &timeline_,
                                   .pValues = &serial};
    check(vkWaitSemaphores(device_, &info, UINT64_MAX), "waiting for a frame");
    waitedMs_ += stopwatch.ms();
    finished_ = serial;
    destroyRetired();
}

void Device::settle() {
    vkDeviceWaitIdle(device_);
    finished_ = submitted_;
    for (auto& [serial, destroy] : std::exchange(retired_, {})) destroy();
}

void Device::retire(std::function<void()> destroy) {
    retired_.emplace_back(submitted_ + (recording_ ? 1 : 0), std::move(destroy));
    destroyRetired();
}

void Device::destroyRetired() {
    while (!retired_.empty() && retired_.front().first <= finished_) {
        retired_.front().second();
        retired_.pop_front();
    }
}

}  // namespace corsac::gpu
