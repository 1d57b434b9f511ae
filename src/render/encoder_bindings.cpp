// Binds the buffers and images that the encoder's draws read.

#include "render/encoder.hpp"

namespace corsac::render {

using std::uint32_t;

namespace {

// Fills in one descriptor set.
class SetWriter {
public:
    SetWriter(Stores& stores, VkDescriptorSetLayout layout)
        : stores_(stores), set_(stores.commands.allocateSet(layout)) {}

    void buffer(uint32_t binding, VkDescriptorType type, const gpu::Slice& slice) {
        buffers_[count_] = {slice.buffer, slice.offset, slice.size};
        add(binding, type);
    }
    // With no sampler, it is one to write to.
    void image(uint32_t binding, VkSampler sampler, VkImageView view, VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL) {
        images_[count_] = {sampler, view, layout};
        add(binding, sampler ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE);
    }
    void bind(VkCommandBuffer commands, uint32_t number, VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_GRAPHICS) {
        for (uint32_t i = 0; i < count_; ++i)
            writes_[i].pImageInfo = &images_[i], writes_[i].pBufferInfo = &buffers_[i];
        vkUpdateDescriptorSets(stores_.device->handle(), count_, writes_.data(), 0, nullptr);
        const Pipelines& pipelines = *stores_.pipelines;
        vkCmdBindDescriptorSets(
            commands, point, point == VK_PIPELINE_BIND_POINT_COMPUTE ? pipelines.computeLayout() : pipelines.layout(),
            number, 1, &set_, 0, nullptr);
    }

private:
    void add(uint32_t binding, VkDescriptorType type) {
        writes_[count_++] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                             .dstSet = set_,
                             .dstBinding = binding,
                             .descriptorCount = 1,
                             .descriptorType = type};
    }

    static constexpr std::size_t maxBindings = 16;

    Stores& stores_;
    VkDescriptorSet set_;
    uint32_t count_ = 0;
    std::array<VkWriteDescriptorSet, maxBindings> writes_{};
    std::array<VkDescriptorBufferInfo, maxBindings> buffers_{};
    std::array<VkDescriptorImageInfo, maxBindings> images_{};
};

SetWriter inputsOf(Stores& stores, const ScreenShader& shader) {
    SetWriter set(stores, stores.pipelines->shaderLayout());
    set.buffer(BindShaderValues, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, stores.stream.copy(shader.values));
    for (uint32_t slot = 0; slot < draw::maxShaderTextures; ++slot) {
        gpu::Image* image = slot < shader.images.size() ? shader.images[slot] : nullptr;
        set.image(BindFirstSlot + slot, stores.pipelines->textureSampler(),
                  image ? image->view() : stores.textures.atlasView());
    }
    return set;
}

}  // namespace

void Encoder::bindScene(Scene& scene, gpu::Image* shadowMap) {
    gpu::Slice lights = paints_, bins = paints_;
    if (!scene.overlay && scene.view.pointLightCount) {
        stores.lightBins.build(frame, scene.viewIndex, scene.optics, scene.layout.picture, scene.shown, scene.uniforms);
        if (!stores.lightBins.lights().empty()) scene.uses |= draw::useLights | draw::usePointLights;
        lights = stores.stream.copy(stores.lightBins.lights());
        bins = stores.stream.copy(stores.lightBins.words());
    }
    const gpu::Buffer& quads = stores.quads.quads();
    bindInputs(scene, {{quads.handle(), 0, quads.size()}, lights, bins, shadowMap ? shadowMap->view() : noShadows_});
}

void Encoder::bindEffects(const Scene& scene, const gpu::Slice& records, gpu::Image* depth) {
    bindInputs(scene, {records, paints_, paints_, noShadows_, depth ? depth->view() : VK_NULL_HANDLE});
}

void Encoder::bindInputs(const Scene& scene, const SceneInputs& inputs) {
    gpu::Slice extras = paints_;
    if (const Arena& arena = stores.meshes.extras(); arena.buffer())
        extras = {arena.buffer(), 0, arena.capacityBytes()};

    SetWriter set(stores, stores.pipelines->viewLayout());
    for (const auto& [binding, slice] :
         {std::pair{BindView, stores.stream.copy(std::span<const ViewUniforms>(&scene.uniforms, 1))},
          {BindQuads, inputs.quads},
          {BindPaints, paints_},
          {BindParts, parts_},
          {BindExtras, extras},
          {BindJoints, joints_},
          {BindPointLights, inputs.lights},
          {BindLightBins, inputs.bins}})
        set.buffer(binding, typeOf(binding), slice);
    set.image(BindAtlas, stores.pipelines->textureSampler(), stores.textures.atlasView());
    set.image(BindShadowMap, stores.pipelines->shadowSampler(), inputs.shadowMap,
              VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    const draw::SceneLighting& lighting = scene.view.setup.lighting;
    VkSampler sampler = stores.pipelines->textureSampler();
    set.image(BindSunMap, sampler, stores.look.cubeView(lighting.sunMap.get()));
    set.image(BindAmbientMap, sampler, stores.look.cubeView(lighting.ambientMap.get()));
    VkImageView brush = stores.look.brushView();
    set.image(BindBrush, stores.pipelines->repeatSampler(), brush ? brush : stores.textures.atlasView());
    if (inputs.depth)
        set.image(BindSceneDepth, stores.pipelines->depthSampler(), inputs.depth,
                  VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL);
    else
        set.image(BindSceneDepth, sampler, stores.textures.atlasView());
    set.bind(commands, 0);
    // What was bound may be the canvas that this scene draws into.
    boundTextures_ = {};
    boundShading_ = nullptr;
}

void Encoder::bindTextures(draw::Storage* own, draw::Storage* ownEmissive) {
    std::array<VkImageView, 2> views = boundTextures_;
    if (own) views[0] = storageOf(*own).image.view();
    if (ownEmissive) views[1] = storageOf(*ownEmissive).image.view();
    bindTextures(views);
}

void Encoder::bindTextures(std::array<VkImageView, 2> views) {
    for (VkImageView& view : views)
        if (!view) view = stores.textures.atlasView();
    if (std::exchange(boundTextures_, views) == views) return;
    SetWriter set(stores, stores.pipelines->batchLayout());
    set.image(BindOwnTexture, stores.pipelines->textureSampler(), views[0]);
    set.image(BindOwnEmissive, stores.pipelines->textureSampler(), views[1]);
    set.bind(commands, 1);
}

void Encoder::bindShading(const draw::Shading& shading) {
    if (std::exchange(boundShading_, &shading) == &shading) return;
    SetWriter set(stores, stores.pipelines->shaderLayout());
    const auto values = std::span(frame.shaderValues).subspan(shading.firstByte, shading.program->blockBytes);
    set.buffer(BindShaderValues, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, stores.stream.copy(values));
    for (uint32_t slot = 0; slot < shading.own.size(); ++slot)
        set.image(BindFirstSlot + slot, stores.pipelines->textureSampler(),
                  shading.own[slot] ? storageOf(*shading.own[slot]).image.view() : stores.textures.atlasView());
    set.bind(commands, 2);
}

void Encoder::bindShading(const ScreenShader& shader) {
    inputsOf(stores, shader).bind(commands, 2);
    boundShading_ = nullptr;
}

void Encoder::bindComputing(gpu::Image& target, const ScreenShader& shader) {
    SetWriter set(stores, stores.pipelines->targetLayout());
    set.image(BindTarget, VK_NULL_HANDLE, target.view());
    set.bind(commands, 0, VK_PIPELINE_BIND_POINT_COMPUTE);
    inputsOf(stores, shader).bind(commands, 1, VK_PIPELINE_BIND_POINT_COMPUTE);
}

void Encoder::bindMeshes(const gpu::Slice& instances) {
    VkBuffer vertices = stores.meshes.vertices().buffer();
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands, 0, 1, &vertices, &start);
    SetWriter set(stores, stores.pipelines->instanceLayout());
    set.buffer(BindInstances, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, instances);
    set.bind(commands, 3);
    vkCmdBindIndexBuffer(commands, stores.meshes.indices().buffer(), 0, VK_INDEX_TYPE_UINT32);
}

}  // namespace corsac::render
