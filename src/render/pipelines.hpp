#pragma once

#include "draw/frame.hpp"
#include "gpu/device.hpp"

#include <compare>
#include <map>

namespace corsac::render {

// What a pass draws into.
struct PassFormat {
    VkFormat color = VK_FORMAT_UNDEFINED, depth = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    friend auto operator<=>(const PassFormat&, const PassFormat&) = default;
};

struct PipelineKey {
    bool isQuads = true;
    std::uint32_t uses = 0;
    draw::Blending blending = draw::Blending::Over;
    PassFormat format;
    friend auto operator<=>(const PipelineKey&, const PipelineKey&) = default;
};

// The bindings of set 0, which a view's draws share.
enum ViewBinding : std::uint32_t {
    BindView,
    BindQuads,
    BindPaints,
    BindParts,
    BindExtras,
    BindJoints,
    BindPointLights,
    BindLightBins,
    BindAtlas,
    BindShadowMap,
    ViewBindingCount
};

// The bindings of set 1, which may change with each batch.
enum BatchBinding : std::uint32_t { BindOwnTexture, BindOwnEmissive, BatchBindingCount };

VkDescriptorType typeOf(ViewBinding binding);

// A device's pipelines, each made when it is first needed, with their layout and samplers.
class Pipelines {
public:
    static std::shared_ptr<Pipelines> shared(const gpu::DevicePtr& device);
    explicit Pipelines(gpu::DevicePtr device);

    VkPipeline get(const PipelineKey& key);
    VkPipelineLayout layout() const { return layout_; }
    VkDescriptorSetLayout viewLayout() const { return viewLayout_; }
    VkDescriptorSetLayout batchLayout() const { return batchLayout_; }
    VkSampler textureSampler() const { return textureSampler_; }
    VkSampler shadowSampler() const { return shadowSampler_; }

private:
    gpu::Owned<VkPipeline> make(const PipelineKey& key) const;

    gpu::DevicePtr device_;
    gpu::Owned<VkDescriptorSetLayout> viewLayout_, batchLayout_;
    gpu::Owned<VkPipelineLayout> layout_;
    gpu::Owned<VkSampler> textureSampler_, shadowSampler_;
    gpu::Owned<VkShaderModule> quadVertex_, meshVertex_, fragment_;
    std::map<PipelineKey, gpu::Owned<VkPipeline>> made_;
};

}  // namespace corsac::render
