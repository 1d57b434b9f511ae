#include "render/readback.hpp"

#include <algorithm>

namespace corsac::render {

Readback::Readback(const gpu::DevicePtr& device, VkCommandBuffer commands, gpu::Image& image)
    : spec_(image.spec()), buffer_(device, VkDeviceSize{4} * spec_.width * spec_.height, gpu::Placement::Readback) {
    image.transition(commands, VK_IMAGE_LAYOUT_GENERAL);
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {spec_.width, spec_.height, 1}};
    vkCmdCopyImageToBuffer(commands, image.handle(), image.layout(), buffer_.handle(), 1, &copy);
    const VkMemoryBarrier toHost{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                 .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toHost, 0,
                         nullptr, 0, nullptr);
}

Pixels Readback::pixels() const {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(buffer_.data());
    Pixels pixels{int(spec_.width), int(spec_.height), {bytes, bytes + buffer_.size()}};
    if (spec_.format == VK_FORMAT_B8G8R8A8_UNORM)
        for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) std::swap(pixels.rgba[at], pixels.rgba[at + 2]);
    return pixels;
}

void unmultiply(Pixels& pixels) {
    for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) {
        std::uint8_t* pixel = &pixels.rgba[at];
        const int alpha = pixel[3];
        if (alpha == 0 || alpha == 255) continue;
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] = std::min(255, (pixel[channel] * 255 + alpha / 2) / alpha);
    }
}

}  // namespace corsac::render
