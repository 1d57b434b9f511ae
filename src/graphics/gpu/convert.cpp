#include "gpu/convert.hpp"

#include <algorithm>

namespace corsac::gpu {

static_assert(int(gfx::Compare::Always) == VK_COMPARE_OP_ALWAYS &&
              int(gfx::StencilOp::DecrementWrap) == VK_STENCIL_OP_DECREMENT_AND_WRAP &&
              int(gfx::BlendFactor::SourceAlphaSaturated) == VK_BLEND_FACTOR_SRC_ALPHA_SATURATE &&
              int(gfx::BlendOp::Max) == VK_BLEND_OP_MAX &&
              int(gfx::Topology::TriangleFan) == VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN &&
              int(gfx::Cull::Back) == VK_CULL_MODE_BACK_BIT && int(gfx::Winding::Clockwise) == VK_FRONT_FACE_CLOCKWISE);

VkFormat toVulkan(gfx::Format format) {
    // clang-format off
    static constexpr std::array formats{
        VK_FORMAT_UNDEFINED,
        VK_FORMAT_R8_UNORM, VK_FORMAT_R8G8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_UNORM,
        VK_FORMAT_R16_UNORM, VK_FORMAT_R16G16_UNORM, VK_FORMAT_R16G16B16A16_UNORM,
        VK_FORMAT_R16_SFLOAT, VK_FORMAT_R16G16_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT,
        VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT,
        VK_FORMAT_B10G11R11_UFLOAT_PACK32, VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_R5G6B5_UNORM_PACK16,
        VK_FORMAT_R4G4B4A4_UNORM_PACK16, VK_FORMAT_R5G5B5A1_UNORM_PACK16,
        VK_FORMAT_R32_UINT,
        VK_FORMAT_D16_UNORM, VK_FORMAT_D32_SFLOAT, VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D32_SFLOAT_S8_UINT,
        VK_FORMAT_BC1_RGBA_UNORM_BLOCK, VK_FORMAT_BC1_RGBA_SRGB_BLOCK, VK_FORMAT_BC2_UNORM_BLOCK, VK_FORMAT_BC3_UNORM_BLOCK,
        VK_FORMAT_BC3_SRGB_BLOCK, VK_FORMAT_BC4_UNORM_BLOCK, VK_FORMAT_BC5_UNORM_BLOCK, VK_FORMAT_BC6H_UFLOAT_BLOCK,
        VK_FORMAT_BC7_UNORM_BLOCK, VK_FORMAT_BC7_SRGB_BLOCK,
        VK_FORMAT_BC2_SRGB_BLOCK, VK_FORMAT_BC4_SNORM_BLOCK, VK_FORMAT_BC5_SNORM_BLOCK, VK_FORMAT_BC6H_SFLOAT_BLOCK};
    // clang-format on
    static_assert(formats.size() == gfx::formatCount);
    return formats[std::size_t(format)];
}

VkFormat toVulkan(gfx::Component type, int components) {
#define CORSAC_FORMATS(bits, kind)                                                                                     \
    std::array {                                                                                                       \
        VK_FORMAT_R##bits##_##kind, VK_FORMAT_R##bits##G##bits##_##kind, VK_FORMAT_R##bits##G##bits##B##bits##_##kind, \
            VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind                                                      \
    }
    static constexpr std::array formats{
        CORSAC_FORMATS(32, SFLOAT), CORSAC_FORMATS(16, SFLOAT), CORSAC_FORMATS(8, UNORM), CORSAC_FORMATS(8, SNORM),
        CORSAC_FORMATS(16, UNORM),  CORSAC_FORMATS(16, SNORM),  CORSAC_FORMATS(8, UINT),  CORSAC_FORMATS(8, SINT),
        CORSAC_FORMATS(16, UINT),   CORSAC_FORMATS(16, SINT),   CORSAC_FORMATS(32, UINT), CORSAC_FORMATS(32, SINT)};
#undef CORSAC_FORMATS
    return formats[std::size_t(type)][components - 1];
}

VkDescriptorType toVulkan(gfx::SlotKind kind) {
    static constexpr std::array types{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                      VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE};
    return types[std::size_t(kind)];
}

VkImageAspectFlags aspectsOf(gfx::Format format) {
    const gfx::FormatInfo& info = gfx::infoOf(format);
    if (!info.depth) return VK_IMAGE_ASPECT_COLOR_BIT;
    return VK_IMAGE_ASPECT_DEPTH_BIT | (info.stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
}

VkSamplerCreateInfo toVulkan(const gfx::Sampler& sampler) {
    const auto mode = [](gfx::Wrap wrap) {
        if (wrap == gfx::Wrap::Clamp) return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
        if (wrap == gfx::Wrap::Repeat) return VK_SAMPLER_ADDRESS_MODE_REPEAT;
        return wrap == gfx::Wrap::Mirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT
                                         : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
    };
    const bool white = std::max({sampler.wrapU, sampler.wrapV, sampler.wrapW}) == gfx::Wrap::One;
    // A quarter of a level still tells minifying from magnifying.
    const float firstLevelOnly = sampler.minify == sampler.magnify ? 0 : 0.25F;
    return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = toVulkan(sampler.magnify),
            .minFilter = toVulkan(sampler.minify),
            .mipmapMode =
                sampler.mipmaps == Filter::Linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .addressModeU = mode(sampler.wrapU),
            .addressModeV = mode(sampler.wrapV),
            .addressModeW = mode(sampler.wrapW),
            .mipLodBias = sampler.levelBias,
            .anisotropyEnable = sampler.anisotropy > 1,
            .maxAnisotropy = float(sampler.anisotropy),
            .compareEnable = sampler.compare.has_value(),
            .compareOp = toVulkan(sampler.compare.value_or(gfx::Compare::Never)),
            .maxLod = sampler.mipmaps ? VK_LOD_CLAMP_NONE : firstLevelOnly,
            .borderColor = white ? VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE : VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK};
}

gfx::DeviceInfo infoOf(VkPhysicalDevice adapter, const VkPhysicalDeviceProperties& properties,
                       const VkPhysicalDeviceFeatures& features) {
    const VkPhysicalDeviceLimits& limits = properties.limits;
    const auto least = [](auto... values) { return int(std::min({std::uint32_t(values)..., 32768U})); };
    gfx::DeviceInfo info{
        .name = properties.deviceName,
        .software = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .wireframe = features.fillModeNonSolid != VK_FALSE,
        .maxSize = least(limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight),
        .maxVolumeSize = least(limits.maxImageDimension3D),
        .maxLayers = least(limits.maxImageArrayLayers),
        .maxTargets = least(limits.maxColorAttachments, gfx::maxTargets),
        .sampleCounts = limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts &
                        limits.framebufferStencilSampleCounts,
        .maxUniformBytes = limits.maxUniformBufferRange,
        .maxStorageBytes = limits.maxStorageBufferRange,
        .uniformAlignment = limits.minUniformBufferOffsetAlignment,
        .storageAlignment = limits.minStorageBufferOffsetAlignment,
        .maxIndirectDraws = limits.maxDrawIndirectCount,
        .maxSlots = {least(limits.maxPerStageDescriptorUniformBuffers, 64),
                     least(limits.maxPerStageDescriptorStorageBuffers, 64),
                     least(limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages, 64),
                     least(limits.maxPerStageDescriptorStorageImages, 64)},
        .maxGroups = std::to_array(limits.maxComputeWorkGroupCount),
        .maxGroupSize = std::to_array(limits.maxComputeWorkGroupSize),
        .maxGroupThreads = limits.maxComputeWorkGroupInvocations};

    const auto featuresOf = [&](VkFormat format) {
        VkFormatProperties found;
        vkGetPhysicalDeviceFormatProperties(adapter, format, &found);
        return found;
    };
    for (std::size_t index = 1; index < gfx::formatCount; ++index) {
        const VkFormatFeatureFlags flags = featuresOf(toVulkan(gfx::Format(index))).optimalTilingFeatures;
        const auto has = [&](VkFormatFeatureFlags wanted) { return (flags & wanted) == wanted; };
        const bool depth = gfx::infoOf(gfx::Format(index)).depth;
        info.formats[index] = {
            .sampled = has(VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT),
            .filtered = has(VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT),
            .target =
                has(depth ? VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT),
            .blended = has(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT),
            .storage = !depth && has(VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT),
            .scaled = !depth && has(VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT)};
    }
    for (std::size_t type = 0; type < info.attributes.size(); ++type)
        for (int components = 1; components <= 4; ++components)
            info.attributes[type][components - 1] =
                featuresOf(toVulkan(gfx::Component(type), components)).bufferFeatures &
                VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT;
    return info;
}

}  // namespace corsac::gpu
