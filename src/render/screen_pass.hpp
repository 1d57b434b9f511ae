#pragma once

#include "render/target.hpp"

namespace corsac::render {

inline constexpr VkFormat byteFormat = VK_FORMAT_R8G8B8A8_UNORM, floatFormat = VK_FORMAT_R16G16B16A16_SFLOAT;

// An image of the pool that is drawn into and then sampled.
gpu::Image& scratchImage(Stores& stores, Size size, VkFormat format, Role role);

// Fills such an image in a pass of its own, and leaves it ready for sampling.
gpu::Image& drawToImage(Encoder& encoder, Passes& passes, Size size, VkFormat format, Role role,
                        const ScreenShader& shader);

}  // namespace corsac::render
