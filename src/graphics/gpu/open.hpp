#pragma once

// The way into the Vulkan backend. This header and devices.hpp have no Vulkan, and are all that other layers include.

#include "gfx/queue.hpp"

namespace corsac {
class Window;
}

namespace corsac::gpu {

// A queue on the process's one device, which the first call chooses. It keeps a copy of its window, if it has one.
std::unique_ptr<gfx::Queue> openQueue(const Window* window = nullptr);

}  // namespace corsac::gpu
