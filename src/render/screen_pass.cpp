#include "render/screen_pass.hpp"

namespace corsac::render {

gpu::Image& scratchImage(Stores& stores, Size size, VkFormat format, Role role) {
    return stores.images.get(
        {.width = std::uint32_t(size.width),
         .height = std::uint32_t(size.height),
         .format = format,
         .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT},
        role);
}

gpu::Image& drawToImage(Encoder& encoder, Passes& passes, Size size, VkFormat format, Role role,
                        const ScreenShader& shader) {
    Target target{.image = &scratchImage(encoder.stores, size, format, role)};
    passes.begin(target);
    encoder.drawScreen({target.format(), target.area(), target.area()}, shader);
    passes.end();
    target.image->transition(encoder.commands, VK_IMAGE_LAYOUT_GENERAL);
    return *target.image;
}

}  // namespace corsac::render
