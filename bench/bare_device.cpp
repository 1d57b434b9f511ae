// The floor of a game's start: a process that only opens a Vulkan device. harness/start.lua times it.

#include <dlfcn.h>
#include <vulkan/vulkan.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>

namespace {

void* const loader = dlopen("libvulkan.so.1", RTLD_NOW);

#define VULKAN(name) reinterpret_cast<PFN_##name>(dlsym(loader, #name))

bool isDiscrete(VkPhysicalDevice adapter) {
    VkPhysicalDeviceProperties properties;
    VULKAN(vkGetPhysicalDeviceProperties)(adapter, &properties);
    return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

bool openDevice() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pApplicationInfo = &application};
    VkInstance instance = VK_NULL_HANDLE;
    if (!loader || VULKAN(vkCreateInstance)(&instanceInfo, nullptr, &instance) < 0) return false;

    std::array<VkPhysicalDevice, 16> adapters{};
    std::uint32_t count = adapters.size();
    if (VULKAN(vkEnumeratePhysicalDevices)(instance, &count, adapters.data()) < 0 || count == 0) return false;
    std::stable_partition(adapters.begin(), adapters.begin() + count, isDiscrete);

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo deviceInfo{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
    VkDevice device = VK_NULL_HANDLE;
    return VULKAN(vkCreateDevice)(adapters[0], &deviceInfo, nullptr, &device) == VK_SUCCESS;
}

}  // namespace

int main() {
    if (!openDevice()) {
        std::puts("no Vulkan device could be opened");
        return 1;
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now().time_since_epoch();
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") continue;
    status >> word;
    std::printf("bench.drawnAt=%.6f\nbench.peakKiB=%s\n", time.count(), word.c_str());
    std::fflush(stdout);
    // The driver's threads still run, and must not meet the destructors of its statics.
    std::_Exit(0);
}
