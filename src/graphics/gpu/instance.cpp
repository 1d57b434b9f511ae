#include "gpu/instance.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "desktop/wayland.hpp"
#include "gpu/devices.hpp"

#include <atomic>
#include <string_view>

namespace corsac::gpu {

namespace {

std::atomic<int> messageCount;

VKAPI_ATTR VkBool32 VKAPI_CALL onMessage(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                                         const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
    // The window system may resize a window between our asking for its size and using the answer. No program can
    // prevent that, and the next frame puts it right.
    const std::string_view name = data->pMessageIdName ? data->pMessageIdName : "";
    if (name.ends_with("KHR-imageExtent-01274")) return VK_FALSE;
    // A game's shader may write more canvases than the view has. Vulkan allows that, and newer layers remark on it.
    if (name.starts_with("Undefined-Value-ShaderOutputNotConsumed")) return VK_FALSE;
    ++messageCount;
    warn(std::string("validation: ") + data->pMessage);
    return VK_FALSE;
}

// All that the driver has for windows, since one may open after a headless Draw has made the instance.
std::vector<const char*> surfaceExtensions() {
    const auto offered = enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr);
    std::vector<const char*> names;
    for (const char* name : {"VK_KHR_surface", "VK_KHR_xlib_surface", "VK_KHR_xcb_surface", "VK_KHR_wayland_surface",
                             "VK_KHR_win32_surface"})
        for (const VkExtensionProperties& extension : offered)
            if (std::string_view(name) == extension.extensionName) names.push_back(name);
    return names;
}

}  // namespace

int validationMessageCount() { return messageCount; }

std::shared_ptr<Instance> Instance::shared() {
    static std::weak_ptr<Instance> current;
    auto instance = current.lock();
    if (!instance) current = instance = std::make_shared<Instance>();
    return instance;
}

Instance::Instance() {
    platform::quietenCompositorSearch();
    if (volkInitialize() != VK_SUCCESS)
        fail("no Vulkan loader was found; {}{}",
             os::current == os::System::Windows ? "" : "install it (on Debian: libvulkan1), and ", driverRemedy);

    const bool validate = settings().validate;
    std::vector<const char*> extensions = surfaceExtensions();
    if (validate) extensions.insert(extensions.end(), {"VK_EXT_debug_utils", "VK_EXT_validation_features"});

    const char* layer = "VK_LAYER_KHRONOS_validation";
    const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pApplicationName = settings().gameName.c_str(),
                                        .pEngineName = "Corsac",
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validate ? &features : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validate ? 1U : 0U,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        fail("--validate needs the Vulkan validation layers; install them (on Debian: vulkan-validationlayers)");
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) fail("no Vulkan driver was found; {}", driverRemedy);
    check(result, "starting Vulkan");
    volkLoadInstanceOnly(instance_);

    if (validate) {
        const VkDebugUtilsMessengerCreateInfoEXT messenger{
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity =
                VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
            .pfnUserCallback = onMessage};
        check(vkCreateDebugUtilsMessengerEXT(instance_, &messenger, nullptr, &messenger_), "starting validation");
    }
}

Instance::~Instance() {
    if (messenger_) vkDestroyDebugUtilsMessengerEXT(instance_, messenger_, nullptr);
    vkDestroyInstance(instance_, nullptr);
}

}  // namespace corsac::gpu
