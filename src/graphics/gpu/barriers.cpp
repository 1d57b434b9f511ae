#include "gpu/barriers.hpp"

namespace corsac::gpu {

namespace {

constexpr VkAccessFlags anyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

void pipelineBarrier(VkCommandBuffer commands, VkPipelineStageFlags stage, VkAccessFlags access,
                     std::span<const VkImageMemoryBarrier> changes) {
    const VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                 .dstAccessMask = access};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stage, 0, 1, &memory, 0, nullptr, changes.size(),
                         changes.data());
}

}  // namespace

VkImageLayout layoutFor(const Texture& texture, gfx::Access access) {
    const bool depth = gfx::infoOf(texture.options.format).depth;
    if (access == gfx::Access::Target)
        return depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    if (!depth || access != gfx::Access::Read) return VK_IMAGE_LAYOUT_GENERAL;
    return texture.options.target ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL
                                  : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
}

void zero(VkCommandBuffer commands, const Texture& texture) {
    const VkImageSubresourceRange range = texture.everything();
    const VkClearValue zeros{};
    if (gfx::infoOf(texture.options.format).depth)
        vkCmdClearDepthStencilImage(commands, texture.handle(), texture.layout, &zeros.depthStencil, 1, &range);
    else
        vkCmdClearColorImage(commands, texture.handle(), texture.layout, &zeros.color, 1, &range);
}

void Barrier::add(const gfx::Use& use) {
    if (!use.isTexture) return;
    Texture& texture = Texture::of(use.resource.get());
    const VkImageLayout layout = layoutFor(texture, use.access);
    if (use.replaces) texture.needsZeroing = false;
    if (!texture.needsZeroing) return change(texture, layout, use.replaces);
    // Its layout tells whether an earlier use in this phase has listed it.
    if (texture.layout == VK_IMAGE_LAYOUT_UNDEFINED) zeroed_.emplace_back(&texture, layout);
    change(texture, VK_IMAGE_LAYOUT_GENERAL);
}

void Barrier::change(Texture& texture, VkImageLayout layout, bool discards) {
    if (texture.layout == layout) return;
    changes_.push_back({.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                        .dstAccessMask = anyAccess,
                        .oldLayout = discards ? VK_IMAGE_LAYOUT_UNDEFINED : texture.layout,
                        .newLayout = layout,
                        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                        .image = texture.handle(),
                        .subresourceRange = texture.everything()});
    texture.layout = layout;
}

void Barrier::encode(VkCommandBuffer commands) {
    pipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, anyAccess, changes_);
    changes_.clear();
    if (zeroed_.empty()) return;
    for (const auto& [texture, layout] : std::exchange(zeroed_, {})) {
        texture->needsZeroing = false;
        zero(commands, *texture);
        change(*texture, layout);
    }
    encode(commands);
}

void Barrier::encodeBetweenPasses(VkCommandBuffer commands) {
    if (!zeroed_.empty()) return encode(commands);
    constexpr VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    constexpr VkAccessFlags writes =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    constexpr VkAccessFlags uses = writes | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                                   VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_SHADER_READ_BIT;
    const VkMemoryBarrier memory{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = writes, .dstAccessMask = uses};
    for (VkImageMemoryBarrier& change : changes_) change.srcAccessMask = writes, change.dstAccessMask = uses;
    vkCmdPipelineBarrier(commands, stages, stages | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT, 0, 1, &memory, 0, nullptr,
                         changes_.size(), changes_.data());
    changes_.clear();
}

void showToHost(VkCommandBuffer commands) {
    pipelineBarrier(commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT, {});
}

}  // namespace corsac::gpu
