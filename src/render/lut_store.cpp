#include "render/lut_store.hpp"

#include "draw/post.hpp"

namespace corsac::render {

LutStore::Images& LutStore::get(VkCommandBuffer commands, const std::shared_ptr<const draw::ColorTable>& table) {
    if (const auto found = images_.find(table); found != images_.end()) return found->second;
    Images images;
    images.curves = upload(commands, table->curves, draw::ColorTable::curveSize, 1);
    images.lattice = upload(commands, table->lattice, table->latticeSize, table->latticeSize);
    return images_.emplace(table, std::move(images)).first->second;
}

void LutStore::endFrame() {
    std::erase_if(images_, [](const auto& entry) { return entry.first.expired(); });
}

// `side` is both the height and the count of layers.
gpu::Image LutStore::upload(VkCommandBuffer commands, std::span<const std::uint64_t> texels, int width, int side) {
    if (texels.empty()) return {};
    gpu::Image image(device_, {.width = std::uint32_t(width),
                               .height = std::uint32_t(side),
                               .format = VK_FORMAT_R16G16B16A16_SFLOAT,
                               .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                               .layers = std::uint32_t(side)});
    const gpu::Slice staged = stream_.copy(texels);
    const VkBufferImageCopy copy{.bufferOffset = staged.offset,
                                 .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, image.spec().layers},
                                 .imageExtent = {image.spec().width, image.spec().height, 1}};
    image.transition(commands, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdCopyBufferToImage(commands, staged.buffer, image.handle(), image.layout(), 1, &copy);
    gpu::barrier(commands);
    return image;
}

}  // namespace corsac::render
