#include "render/pipelines.hpp"

#include "base/embedded.hpp"
#include "draw/terrain.hpp"
#include "render/uniforms.hpp"

namespace corsac {
std::span<const EmbeddedFile> compiledShaders();
}

namespace corsac::render {

namespace {

constexpr VkShaderStageFlags bothStages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

gpu::Owned<VkShaderModule> makeModule(const gpu::DevicePtr& device, std::span<const std::uint32_t> code) {
    return {device, vkCreateShaderModule, vkDestroyShaderModule,
            VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code.size_bytes(),
                                     .pCode = code.data()}};
}

gpu::Owned<VkShaderModule> makeModule(const gpu::DevicePtr& device, std::string_view name) {
    const std::string_view code = findEmbedded(compiledShaders(), name)->bytes;
    return makeModule(device, {reinterpret_cast<const std::uint32_t*>(code.data()), code.size() / 4});
}

template <class Binding>
gpu::Owned<VkDescriptorSetLayout> makeSetLayout(const gpu::DevicePtr& device, Binding count,
                                                VkDescriptorType (*type)(Binding),
                                                VkShaderStageFlags stages = bothStages) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (std::uint32_t i = 0; i < count; ++i)
        bindings.push_back({i, type(static_cast<Binding>(i)), 1, stages, nullptr});
    return {device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
            VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = count,
                                            .pBindings = bindings.data()}};
}

gpu::Owned<VkPipelineLayout> makeLayout(const gpu::DevicePtr& device, std::initializer_list<VkDescriptorSetLayout> sets,
                                        const VkPushConstantRange& constants) {
    return {device, vkCreatePipelineLayout, vkDestroyPipelineLayout,
            VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = static_cast<std::uint32_t>(sets.size()),
                                       .pSetLayouts = std::data(sets),
                                       .pushConstantRangeCount = 1,
                                       .pPushConstantRanges = &constants}};
}

// The two constants that stages are specialised on.
class Constants {
public:
    Constants(std::uint32_t uses, std::uint32_t variant) : values_{uses, variant} {}
    Constants(const Constants&) = delete;

    VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits bit, VkShaderModule module) const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = bit,
                .module = module,
                .pName = "main",
                .pSpecializationInfo = &info_};
    }

private:
    static constexpr std::array<VkSpecializationMapEntry, 2> entries{{{0, 0, 4}, {1, 4, 4}}};
    std::array<std::uint32_t, 2> values_;
    VkSpecializationInfo info_{entries.size(), entries.data(), sizeof values_, values_.data()};
};

VkDescriptorType batchTypeOf(BatchBinding) { return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER; }

VkDescriptorType shaderTypeOf(ShaderBinding binding) {
    return binding == BindShaderValues ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

VkDescriptorType instanceTypeOf(InstanceBinding) { return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER; }

VkDescriptorType targetTypeOf(TargetBinding) { return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE; }

// Shaders write colours multiplied by their alpha.
VkPipelineColorBlendAttachmentState blendOf(const PipelineKey& key) {
    const bool multiply = key.blending == draw::Blending::Multiply;
    return {.blendEnable = key.uses & draw::useBlending && key.blending != draw::Blending::Replace,
            .srcColorBlendFactor = multiply ? VK_BLEND_FACTOR_DST_COLOR : VK_BLEND_FACTOR_ONE,
            .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .srcAlphaBlendFactor = multiply ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = multiply ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .colorWriteMask = key.uses & draw::useMaskWrite ? 0U : 0xfU};
}

VkPipelineVertexInputStateCreateInfo vertexInputOf(const PipelineKey& key) {
    using draw::PackedVertex;
    static constexpr VkVertexInputBindingDescription binding{0, sizeof(PackedVertex), VK_VERTEX_INPUT_RATE_VERTEX};
    static constexpr std::array<VkVertexInputAttributeDescription, 3> attributes{
        {{0, 0, VK_FORMAT_R16G16B16A16_SINT, offsetof(PackedVertex, position)},
         {1, 0, VK_FORMAT_R8G8B8A8_SNORM, offsetof(PackedVertex, normal)},
         {2, 0, VK_FORMAT_R16G16_SINT, offsetof(PackedVertex, uv)}}};
    if (key.isQuads) return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = 1,
            .pVertexBindingDescriptions = &binding,
            .vertexAttributeDescriptionCount = attributes.size(),
            .pVertexAttributeDescriptions = attributes.data()};
}

}  // namespace

VkDescriptorType typeOf(ViewBinding binding) {
    if (binding == BindView) return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    return binding < BindAtlas ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

std::shared_ptr<Pipelines> Pipelines::shared(const gpu::DevicePtr& device) {
    static std::weak_ptr<Pipelines> current;
    auto pipelines = current.lock();
    if (!pipelines) current = pipelines = std::make_shared<Pipelines>(device);
    return pipelines;
}

Pipelines::Pipelines(gpu::DevicePtr device)
    : device_(std::move(device)), viewLayout_(makeSetLayout(device_, ViewBindingCount, typeOf)),
      batchLayout_(makeSetLayout(device_, BatchBindingCount, batchTypeOf)),
      shaderLayout_(makeSetLayout(device_, ShaderBindingCount, shaderTypeOf, bothStages | VK_SHADER_STAGE_COMPUTE_BIT)),
      instanceLayout_(makeSetLayout(device_, InstanceBindingCount, instanceTypeOf)),
      targetLayout_(makeSetLayout(device_, TargetBindingCount, targetTypeOf, VK_SHADER_STAGE_COMPUTE_BIT)),
      layout_(makeLayout(device_, {viewLayout_, batchLayout_, shaderLayout_, instanceLayout_},
                         {bothStages, 0, sizeof(Float4x4)})),
      computeLayout_(
          makeLayout(device_, {targetLayout_, shaderLayout_}, {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(Float4)})),
      builtIn_{makeModule(device_, "quad.vert.spv"), makeModule(device_, "mesh.vert.spv"),
               makeModule(device_, "surface.frag.spv")},
      terrain_{{}, makeModule(device_, "terrain.vert.spv"), makeModule(device_, "terrain.frag.spv")},
      sky_{makeModule(device_, "sky.vert.spv"), {}, makeModule(device_, "sky.frag.spv")},
      effects_{{{makeModule(device_, "effect.vert.spv"), {}, makeModule(device_, "effect.frag.spv")},
                {makeModule(device_, "effect.vert.spv"), {}, makeModule(device_, "effect_samples.frag.spv")}}} {
    VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = VK_FILTER_LINEAR,
                                .minFilter = VK_FILTER_LINEAR,
                                .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                .maxLod = VK_LOD_CLAMP_NONE};
    textureSampler_ = {device_, vkCreateSampler, vkDestroySampler, sampler};
    sampler.addressModeU = sampler.addressModeV = VK_SAMPLER_ADDRESS_MODE_REPEAT;
    repeatSampler_ = {device_, vkCreateSampler, vkDestroySampler, sampler};
    depthSampler_ = {device_, vkCreateSampler, vkDestroySampler,
                     VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO}};
    // Taps off the map are lit.
    sampler.mipmapMode = VK_SAMPLER_MIPMAP_MODE_NEAREST;
    sampler.addressModeU = sampler.addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
    sampler.borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
    sampler.compareEnable = VK_TRUE;
    sampler.compareOp = VK_COMPARE_OP_LESS_OR_EQUAL;
    sampler.maxLod = 0;
    shadowSampler_ = {device_, vkCreateSampler, vkDestroySampler, sampler};
}

VkPipeline Pipelines::get(const PipelineKey& key, const draw::Program* program) {
    if (key.uses & draw::useTerrain) return find(key, terrain_);
    if (program && !program->pipelines)
        program->pipelines = std::make_shared<Family>(Family{makeModule(device_, program->quadVertex),
                                                             makeModule(device_, program->meshVertex),
                                                             makeModule(device_, program->fragment)});
    return find(key, program ? *static_cast<Family*>(program->pipelines.get()) : builtIn_);
}

VkPipeline Pipelines::forPost(const PipelineKey& key, const draw::Program& program) {
    if (!program.postPipelines)
        program.postPipelines = std::make_shared<Family>(
            Family{makeModule(device_, "screen.vert.spv"), {}, makeModule(device_, program.post)});
    return find(key, *static_cast<Family*>(program.postPipelines.get()));
}

VkPipeline Pipelines::named(const PipelineKey& key, std::string_view vertex, std::string_view fragment) {
    Family& family = named_[fragment];
    if (!family.fragment)
        family = {
            makeModule(device_, std::string(vertex) + ".spv"), {}, makeModule(device_, std::string(fragment) + ".spv")};
    return find(key, family);
}

VkPipeline Pipelines::forCompute(std::string_view name, std::uint32_t variant) {
    gpu::Owned<VkPipeline>& made = computing_[{name, variant}];
    if (made) return made;
    const gpu::Owned<VkShaderModule> module = makeModule(device_, std::string(name) + ".spv");
    const Constants constants(0, variant);
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = constants.stage(VK_SHADER_STAGE_COMPUTE_BIT, module),
                                           .layout = computeLayout_};
    VkPipeline pipeline = VK_NULL_HANDLE;
    gpu::check(vkCreateComputePipelines(device_->handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
               "compiling a shader");
    return made = {device_, pipeline, vkDestroyPipeline};
}

VkPipeline Pipelines::find(const PipelineKey& key, Family& family) const {
    auto found = family.made.find(key);
    if (found == family.made.end()) found = family.made.emplace(key, make(key, family)).first;
    return found->second;
}

gpu::Owned<VkPipeline> Pipelines::make(const PipelineKey& key, const Family& family) const {
    const Constants constants(key.uses, key.variant);
    const std::array stages{
        constants.stage(VK_SHADER_STAGE_VERTEX_BIT, key.isQuads ? family.quadVertex : family.meshVertex),
        constants.stage(VK_SHADER_STAGE_FRAGMENT_BIT, family.fragment)};
    const bool depthOnly = key.uses & draw::useDepthOnly;
    const bool shades = !depthOnly || key.customAlpha || key.uses & (draw::useCutout | draw::useShapes);

    const VkPipelineVertexInputStateCreateInfo input = vertexInputOf(key);
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    // A shadow map is not turned the right way up, as a picture is.
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .frontFace = depthOnly ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = key.format.samples};
    // A picture's depth runs from 1 (near) to 0, where floats are finest; a shadow map's runs as lupa's bias expects.
    const VkStencilOpState stencil{.compareMask = 1, .writeMask = 1, .reference = 1};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthCompareOp = depthOnly ? VK_COMPARE_OP_LESS_OR_EQUAL : VK_COMPARE_OP_GREATER_OR_EQUAL,
        .front = stencil,
        .back = stencil};
    const VkPipelineColorBlendAttachmentState attachment = blendOf(key);
    const std::uint32_t colorCount = depthOnly ? 0 : 1;
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = colorCount,
                                                    .pAttachments = &attachment};
    constexpr std::array states{VK_DYNAMIC_STATE_VIEWPORT,           VK_DYNAMIC_STATE_SCISSOR,
                                VK_DYNAMIC_STATE_CULL_MODE,          VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE,
                                VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE, VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE,
                                VK_DYNAMIC_STATE_STENCIL_OP};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = states.size(),
                                                   .pDynamicStates = states.data()};
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = colorCount,
        .pColorAttachmentFormats = &key.format.color,
        .depthAttachmentFormat = key.format.depth,
        .stencilAttachmentFormat =
            key.format.depth == device_->depthStencilFormat() ? key.format.depth : VK_FORMAT_UNDEFINED};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = shades ? 2U : 1U,
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout_};
    VkPipeline pipeline = VK_NULL_HANDLE;
    gpu::check(vkCreateGraphicsPipelines(device_->handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
               "compiling a shader");
    return {device_, pipeline, vkDestroyPipeline};
}

}  // namespace corsac::render
