#define VOLK_IMPLEMENTATION
#include "gpu/vulkan.hpp"

#include "base/fail.hpp"
#include "gfx/device.hpp"

namespace corsac::gpu {

void failWith(VkResult result, const char* doing) {
    switch (result) {
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS: gfx::failForMemory(doing);
    case VK_ERROR_DEVICE_LOST:
        fail("the GPU stopped answering while {}; restart the game, and look for an endless loop in a shader or a "
             "newer driver",
             doing);
    default: fail("Vulkan gave error {} while {}; run with --validate to learn more", static_cast<int>(result), doing);
    }
}

}  // namespace corsac::gpu
