#pragma once

#include "gpu/vulkan.hpp"
#include "os/system.hpp"

#include <memory>

namespace corsac::gpu {

// The process's one Vulkan instance, which volk's global function pointers belong to.
class Instance {
public:
    static std::shared_ptr<Instance> shared();

    Instance();
    ~Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    VkInstance handle() const { return instance_; }

private:
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

inline constexpr const char* driverRemedy =
    os::current == os::System::Windows
        ? "install the newest driver from the maker of your GPU, which must support Vulkan 1.3"
        : "install your GPU's Vulkan 1.3 driver (on Debian: mesa-vulkan-drivers, which also has one that needs no GPU, "
          "or "
          "nvidia-vulkan-icd)";

}  // namespace corsac::gpu
