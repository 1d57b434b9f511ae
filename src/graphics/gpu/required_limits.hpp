#pragma once

#include "gpu/vulkan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace corsac::gpu {

// Why a device with those limits cannot run the engine's programs, or nothing if it can.
inline std::string problemWithLimits(const VkPhysicalDeviceLimits& limits) {
    // A batch of large textures with a game's shader declares nearly this many, and Vulkan promises only 16.
    constexpr std::uint32_t neededTextures = 32;
    const std::uint32_t textures =
        std::min(limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages);
    if (textures >= neededTextures) return {};
    return fmt::format("its shaders can read only {} textures, and {} are needed", textures, neededTextures);
}

}  // namespace corsac::gpu
