#pragma once

// The way into the Vulkan backend. This header and devices.hpp have no Vulkan, and are all that other layers include.

#include "gfx/queue.hpp"

#include <functional>

namespace corsac::gpu {

// Makes a window's surface, given the VkInstance.
using SurfaceMaker = std::function<std::uint64_t(void*)>;

// A queue on the process's one device, which the first call chooses. Without `makeSurface` it has no window.
std::unique_ptr<gfx::Queue> openQueue(const SurfaceMaker& makeSurface = {});

}  // namespace corsac::gpu
