#define VOLK_IMPLEMENTATION
#include "gpu/vulkan.hpp"

#include "base/fail.hpp"

namespace corsac::gpu {

void failWith(VkResult result, const char* doing) {
    switch (result) {
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS:
        throw OutOfMemory(fmt::format(
            "the GPU ran out of memory while {}; release textures, canvases and meshes, or make them smaller", doing));
    case VK_ERROR_DEVICE_LOST:
        fail("the GPU stopped answering while {}; restart the game, and look for an endless loop in a shader or a "
             "newer driver",
             doing);
    default: fail("Vulkan gave error {} while {}; run with --validate to learn more", static_cast<int>(result), doing);
    }
}

void barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                 .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
                         &memory, 0, nullptr, 0, nullptr);
}

}  // namespace corsac::gpu
