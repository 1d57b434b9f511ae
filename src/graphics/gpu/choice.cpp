#include "gpu/choice.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "desktop/dialog.hpp"
#include "gpu/instance.hpp"
#include "gpu/required_limits.hpp"

#include <corsac/error.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include <utility>

namespace corsac::gpu {

namespace {

struct Kind {
    VkPhysicalDeviceType type;
    std::string_view name;
};

constexpr std::array<Kind, 5> kinds{{{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, "discrete GPU"},
                                     {VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, "integrated GPU"},
                                     {VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, "virtual GPU"},
                                     {VK_PHYSICAL_DEVICE_TYPE_OTHER, "other"},
                                     {VK_PHYSICAL_DEVICE_TYPE_CPU, "CPU"}}};

std::string lowerCase(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

bool findQueue(Adapter& adapter, VkSurfaceKHR surface) {
    // Vulkan promises such a family on every device that draws.
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, adapter.handle);
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        VkBool32 presents = VK_TRUE;
        if (surface) vkGetPhysicalDeviceSurfaceSupportKHR(adapter.handle, family, surface, &presents);
        if (presents && (families[family].queueFlags & needed) == needed) {
            adapter.queueFamily = family;
            return true;
        }
    }
    return false;
}

std::string findProblem(Adapter& adapter, const VkPhysicalDeviceProperties& properties, VkSurfaceKHR surface) {
    if (properties.apiVersion < VK_API_VERSION_1_3) return "it lacks Vulkan 1.3";
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(adapter.handle, &features);
    if (!features.multiDrawIndirect || !features.drawIndirectFirstInstance) return "it lacks multi-draw indirect";
    if (!features.independentBlend) return "it cannot mask each colour target by itself";
    if (std::string problem = problemWithLimits(properties.limits); !problem.empty()) return problem;
    if (!findQueue(adapter, VK_NULL_HANDLE)) return "it cannot draw, only compute";
    if (surface && !(adapter.hasSwapchain && findQueue(adapter, surface))) return "it cannot draw to this display";
    return {};
}

Adapter inspect(VkPhysicalDevice handle, VkSurfaceKHR surface) {
    VkPhysicalDeviceProperties basic;
    vkGetPhysicalDeviceProperties(handle, &basic);
    VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    if (basic.apiVersion >= VK_API_VERSION_1_2) vkGetPhysicalDeviceProperties2(handle, &all);

    Adapter adapter{.handle = handle};
    for (const auto& extension :
         enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, handle, nullptr))
        if (std::string_view(extension.extensionName) == VK_KHR_SWAPCHAIN_EXTENSION_NAME) adapter.hasSwapchain = true;
    adapter.report.name = basic.deviceName;
    for (const Kind& kind : kinds)
        if (kind.type == basic.deviceType) adapter.report.kind = kind.name;
    adapter.report.apiVersion =
        fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(basic.apiVersion), VK_API_VERSION_MINOR(basic.apiVersion),
                    VK_API_VERSION_PATCH(basic.apiVersion));
    adapter.report.driver = fmt::format("{} {}", driver.driverName, driver.driverInfo);
    adapter.report.problem = findProblem(adapter, basic, surface);
    return adapter;
}

std::vector<DeviceReport> reportsOf(const std::vector<Adapter>& adapters) {
    std::vector<DeviceReport> reports;
    reports.reserve(adapters.size());
    for (const Adapter& adapter : adapters) reports.push_back(adapter.report);
    return reports;
}

std::string describe(std::span<const DeviceReport> devices) {
    std::string text;
    for (std::size_t i = 0; i < devices.size(); ++i) {
        text += fmt::format("{}{}: {}", i ? ", " : "", i, devices[i].name);
        if (!devices[i].problem.empty()) text += fmt::format(" ({})", devices[i].problem);
    }
    return text.empty() ? "none" : text;
}

// With a `surface`, a device that cannot show it has that as its problem.
std::vector<Adapter> findAdapters(VkInstance instance, VkSurfaceKHR surface) {
    std::vector<Adapter> adapters;
    for (VkPhysicalDevice handle : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance))
        adapters.push_back(inspect(handle, surface));
    return adapters;
}

bool isSoftware(const DeviceReport& device) { return device.kind == "CPU"; }

// A player who has a GPU would otherwise think that the game is slow.
void reportUnusedGpu(std::span<const DeviceReport> devices, const DeviceReport& chosen, bool toPlayer) {
    const auto gpu = std::ranges::find_if_not(devices, isSoftware);
    if (!isSoftware(chosen) || gpu == devices.end() || !settings().device.empty()) return;
    const std::string text = fmt::format(
        "{} (Vulkan {}) cannot be used: {}. The game is drawn by {} on the CPU instead, which is slow; update the "
        "graphics driver",
        gpu->name, gpu->apiVersion, gpu->problem, chosen.name);
    static std::string told;
    if (std::exchange(told, text) == text) return;
    warn(text);
    if (toPlayer) platform::showWarning(text + ".");
}

}  // namespace

std::vector<std::size_t> rankDevices(std::span<const DeviceReport> devices, const std::string& wanted) {
    const bool byNumber = wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos;
    const auto isWanted = [&](std::size_t i) {
        if (wanted.empty()) return true;
        return byNumber ? wanted == std::to_string(i)
                        : lowerCase(devices[i].name).find(lowerCase(wanted)) != std::string::npos;
    };
    std::vector<std::size_t> ranked;
    for (const bool software : {false, true})
        for (std::size_t i = 0; i < devices.size(); ++i)
            if (isSoftware(devices[i]) == software && devices[i].problem.empty() && isWanted(i)) ranked.push_back(i);
    if (!ranked.empty()) return ranked;
    if (wanted.empty()) fail("no usable Vulkan device was found (devices: {}); {}", describe(devices), driverRemedy);
    fail("--device {}: no usable device has that number or name; choose among {}", wanted, describe(devices));
}

void openAdapter(VkInstance instance, VkSurfaceKHR surface, const std::function<void(const Adapter&)>& open) {
    const std::vector<Adapter> adapters = findAdapters(instance, surface);
    std::vector<DeviceReport> reports = reportsOf(adapters);
    const std::vector<std::size_t> ranked = rankDevices(reports, settings().device);
    for (const std::size_t i : ranked) {
        try {
            open(adapters[i]);
            return reportUnusedGpu(reports, reports[i], surface != VK_NULL_HANDLE);
        } catch (const Error& error) {
            if (ranked.size() == 1) throw;
            reports[i].problem = error.message().substr(0, error.message().find(';'));  // the cause, without its remedy
        }
    }
    fail("no Vulkan device could be opened (devices: {}); {}", describe(reports), driverRemedy);
}

std::vector<DeviceReport> listDevices() {
    const auto instance = Instance::shared();
    std::vector<DeviceReport> reports = reportsOf(findAdapters(instance->handle(), VK_NULL_HANDLE));
    if (reports.empty()) fail("no Vulkan device was found; {}", driverRemedy);
    const bool anyUsable = std::ranges::any_of(reports, [](const DeviceReport& r) { return r.problem.empty(); });
    if (anyUsable) reports[rankDevices(reports, settings().device).front()].chosen = true;
    return reports;
}

}  // namespace corsac::gpu
