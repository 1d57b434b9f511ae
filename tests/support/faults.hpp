#pragma once

// Makes Vulkan calls fail, by standing in for volk's pointers. The device must outlast it, as a new one reloads them.

#include "gpu/vulkan.hpp"

#include <functional>
#include <utility>

class Faults {
public:
    // The calls that it is then put `on` succeed `allowed` times in all, and from then on give `result`.
    explicit Faults(VkResult result, int allowed = 0) {
        result_ = result;
        allowed_ = allowed;
    }
    ~Faults() { stop(); }
    Faults(const Faults&) = delete;
    Faults& operator=(const Faults&) = delete;

    template <auto*... functions>
    void on() {
        (replace<functions>(*functions), ...);
    }

    // Each call that takes memory and can be made again.
    void onAllocations() {
        on<&vkAllocateMemory, &vkMapMemory, &vkCreateBuffer, &vkCreateImage, &vkCreateImageView, &vkCreateSemaphore,
           &vkCreateCommandPool, &vkAllocateCommandBuffers, &vkBeginCommandBuffer, &vkCreateQueryPool,
           &vkCreateDescriptorPool, &vkAllocateDescriptorSets>();
    }

    void stop() {
        for (const auto& restore : std::exchange(restores_, {})) restore();
    }
    static bool struck() { return allowed_ < 0; }

private:
    template <auto* function, class... Args>
    void replace(VkResult (*real)(Args...)) {
        static decltype(real) kept;
        kept = real;
        *function = [](Args... arguments) { return --allowed_ < 0 ? result_ : kept(arguments...); };
        restores_.emplace_back([] { *function = kept; });
    }

    static inline VkResult result_;
    static inline int allowed_;
    std::vector<std::function<void()>> restores_;
};
