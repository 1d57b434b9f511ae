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
    // The second constant of its stages. For a game's shader, the count of its textures outside the atlas.
    std::uint32_t variant = 0;
    bool customAlpha = false;  // its shader is a game's that may make holes, in shadows too
    friend auto operator<=>(const PipelineKey&, const PipelineKey&) = default;
};

// The bindings of set 0, which a view's draws share.
enum ViewBinding : std::uint32_t {
    BindView,
    BindQuads,  // or effects
    BindPaints,
    BindParts,
    BindExtras,
    BindJoints,
    BindPointLights,
    BindLightBins,
    BindAtlas,
    BindShadowMap,
    BindSunMap,
    BindAmbientMap,
    BindBrush,
    BindSceneDepth,
    ViewBindingCount
};

// The bindings of set 1, which may change with each batch.
enum BatchBinding : std::uint32_t { BindOwnTexture, BindOwnEmissive, BatchBindingCount };

// The bindings of set 2, which only a game's shader reads.
enum ShaderBinding : std::uint32_t {
    BindShaderValues,
    BindFirstSlot,
    ShaderBindingCount = BindFirstSlot + draw::maxShaderTextures
};

// The binding of set 3, which changes with each batch of instances.
enum InstanceBinding : std::uint32_t { BindInstances, InstanceBindingCount };

// A compute shader has this in set 0, and the bindings of a game's shader in set 1.
enum TargetBinding : std::uint32_t { BindTarget, TargetBindingCount };

VkDescriptorType typeOf(ViewBinding binding);

// A device's pipelines, each made when it is first needed, with their layout and samplers.
class Pipelines {
public:
    static std::shared_ptr<Pipelines> shared(const gpu::DevicePtr& device);
    explicit Pipelines(gpu::DevicePtr device);

    // With the engine's own stages if there is no `program`.
    VkPipeline get(const PipelineKey& key, const draw::Program* program = nullptr);
    // The key is that of quads.
    VkPipeline forSky(const PipelineKey& key) { return find(key, sky_); }
    VkPipeline forEffects(const PipelineKey& key) {
        return find(key, effects_[key.format.samples > 1 && key.uses & draw::useSoftness]);
    }
    VkPipeline forPost(const PipelineKey& key, const draw::Program& program);
    // With these files of shaders/, whose names must outlast the pipelines.
    VkPipeline named(const PipelineKey& key, std::string_view vertex, std::string_view fragment);
    VkPipeline forCompute(std::string_view name, std::uint32_t variant);
    VkPipelineLayout layout() const { return layout_; }
    VkPipelineLayout computeLayout() const { return computeLayout_; }
    VkDescriptorSetLayout viewLayout() const { return viewLayout_; }
    VkDescriptorSetLayout batchLayout() const { return batchLayout_; }
    VkDescriptorSetLayout shaderLayout() const { return shaderLayout_; }
    VkDescriptorSetLayout instanceLayout() const { return instanceLayout_; }
    VkDescriptorSetLayout targetLayout() const { return targetLayout_; }
    VkSampler textureSampler() const { return textureSampler_; }
    VkSampler repeatSampler() const { return repeatSampler_; }
    VkSampler depthSampler() const { return depthSampler_; }
    VkSampler shadowSampler() const { return shadowSampler_; }

private:
    // One set of stages, and the pipelines made of them so far.
    struct Family {
        gpu::Owned<VkShaderModule> quadVertex, meshVertex, fragment;
        std::map<PipelineKey, gpu::Owned<VkPipeline>> made;
    };

    VkPipeline find(const PipelineKey& key, Family& family) const;
    gpu::Owned<VkPipeline> make(const PipelineKey& key, const Family& family) const;

    gpu::DevicePtr device_;
    gpu::Owned<VkDescriptorSetLayout> viewLayout_, batchLayout_, shaderLayout_, instanceLayout_, targetLayout_;
    gpu::Owned<VkPipelineLayout> layout_, computeLayout_;
    gpu::Owned<VkSampler> textureSampler_, repeatSampler_, depthSampler_, shadowSampler_;
    std::map<std::string_view, Family> named_;  // by their fragment stages
    std::map<std::pair<std::string_view, std::uint32_t>, gpu::Owned<VkPipeline>> computing_;
    Family builtIn_, terrain_, sky_;
    std::array<Family, 2> effects_;  // that read no depth or one sample of it, and several
};

}  // namespace corsac::render
