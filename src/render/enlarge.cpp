#include "render/enlarge.hpp"

#include "render/screen_pass.hpp"

namespace corsac::render {

using std::uint32_t;

bool paysToRepeatRows(const Target& destination, const Rect& picture, int rows) {
    return !destination.canvas && !destination.multisampled &&
           destination.image->spec().usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT && picture.height > rows &&
           int(picture.height) % rows == 0 && intersection(picture, destination.area()) == picture;
}

void drawRepeatingRows(Encoder& encoder, Passes& passes, gpu::Image& destination, const Rect& picture, int rows,
                       const ScreenShader& shader) {
    const auto width = uint32_t(picture.width), height = uint32_t(picture.height), times = height / rows;
    const VkDeviceSize rowBytes = VkDeviceSize{4} * width;
    const gpu::Slice whole = encoder.stores.stream.allocate(rowBytes * height);
    const gpu::Image& widened =
        drawToImage(encoder, passes, {int(width), rows}, destination.spec().format, WidenedRole, shader);

    // Each copy fills every so many rows of the buffer.
    constexpr VkImageSubresourceLayers color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    for (uint32_t first = 0; first < times; ++first) {
        const VkBufferImageCopy spread{.bufferOffset = whole.offset + first * rowBytes,
                                       .bufferRowLength = times * width,
                                       .imageSubresource = color,
                                       .imageExtent = {width, uint32_t(rows), 1}};
        vkCmdCopyImageToBuffer(encoder.commands, widened.handle(), widened.layout(), whole.buffer, 1, &spread);
        gpu::barrier(encoder.commands);
    }
    destination.transition(encoder.commands, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    const VkBufferImageCopy copy{.bufferOffset = whole.offset,
                                 .imageSubresource = color,
                                 .imageOffset = {int(picture.x), int(picture.y), 0},
                                 .imageExtent = {width, height, 1}};
    vkCmdCopyBufferToImage(encoder.commands, whole.buffer, destination.handle(), destination.layout(), 1, &copy);
}

}  // namespace corsac::render
