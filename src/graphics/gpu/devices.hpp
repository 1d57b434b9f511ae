#pragma once

#include <string>
#include <vector>

namespace corsac::gpu {

struct DeviceReport {
    std::string name;
    std::string kind;  // "discrete GPU", "integrated GPU", "virtual GPU", "CPU" or "other"
    std::string apiVersion;
    std::string driver;
    std::string problem;  // why Corsac cannot use it; empty if it can
    bool chosen = false;
};

// Every Vulkan device, in the order that `--device` counts them from 0. Throws if there is no Vulkan at all.
std::vector<DeviceReport> listDevices();

// Warnings and errors from the validation layers since the process began.
int validationMessageCount();

}  // namespace corsac::gpu
