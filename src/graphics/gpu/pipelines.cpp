#include "gpu/pipelines.hpp"

#include "base/parallel.hpp"
#include "gpu/convert.hpp"

#include <algorithm>

namespace corsac::gpu {

using std::uint32_t;

namespace {

// With the viewport and the scissor, these are the fields of RenderState that PipelineKey leaves out.
constexpr std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT,           VK_DYNAMIC_STATE_SCISSOR,
                                   VK_DYNAMIC_STATE_CULL_MODE,          VK_DYNAMIC_STATE_FRONT_FACE,
                                   VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE,  VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE,
                                   VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,   VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE,
                                   VK_DYNAMIC_STATE_STENCIL_OP,         VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK,
                                   VK_DYNAMIC_STATE_STENCIL_WRITE_MASK, VK_DYNAMIC_STATE_STENCIL_REFERENCE,
                                   VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE,  VK_DYNAMIC_STATE_DEPTH_BIAS,
                                   VK_DYNAMIC_STATE_BLEND_CONSTANTS};

Owned<VkDescriptorSetLayout> makeSetLayout(const DevicePtr& device, std::span<const gfx::Slot> slots,
                                           VkShaderStageFlags stages) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    const gfx::Slot* dynamic = dynamicSlotOf(slots);
    for (const gfx::Slot& slot : slots) {
        const VkDescriptorType type =
            &slot == dynamic ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC : toVulkan(slot.kind);
        if (slot.element == 0) bindings.push_back({uint32_t(slot.binding), type, 0, stages, nullptr});
        ++bindings.back().descriptorCount;
    }
    return {device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
            VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = uint32_t(bindings.size()),
                                            .pBindings = bindings.data()}};
}

// A target that the program does not write is left as it is.
VkPipelineColorBlendAttachmentState blendOf(const gfx::PipelineKey& key, bool written) {
    if (!written) return {};
    const auto& [color, alpha] = key.blend;
    const auto [r, g, b, a] = key.colorMask;
    return {key.blend != gfx::BlendState{},
            toVulkan(color.source),
            toVulkan(color.target),
            toVulkan(color.op),
            toVulkan(alpha.source),
            toVulkan(alpha.target),
            toVulkan(alpha.op),
            VkColorComponentFlags(r | g << 1 | b << 2 | a << 3)};
}

VkResult createGraphics(const Device& device, const gfx::Pipeline& source,
                        std::span<const VkPipelineShaderStageCreateInfo> stages, VkPipeline& handle) {
    const gfx::PipelineKey& key = source.key;
    const gfx::Reflection& reflection = source.program->reflection;
    const auto has = [](const std::vector<gfx::Variable>& variables, std::size_t location) {
        return std::ranges::count(variables, int(location), &gfx::Variable::location) > 0;
    };

    std::vector<VkVertexInputBindingDescription> buffers;
    std::vector<VkVertexInputAttributeDescription> attributes;
    for (const auto& [location, type, components, offset, buffer] :
         key.layout ? key.layout->attributes : std::vector<gfx::Attribute>()) {
        if (!has(reflection.inputs, location)) continue;
        attributes.push_back({uint32_t(location), uint32_t(buffer), toVulkan(type, components), uint32_t(offset)});
        const auto& [stride, perInstance] = key.layout->buffers[buffer];
        if (!std::ranges::count(buffers, uint32_t(buffer), &VkVertexInputBindingDescription::binding))
            buffers.push_back({uint32_t(buffer), uint32_t(stride),
                               perInstance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
    }
    std::array<VkFormat, gfx::maxTargets> formats{};
    std::array<VkPipelineColorBlendAttachmentState, gfx::maxTargets> blends{};
    uint32_t colorCount = 0;
    for (std::size_t i = 0; i < formats.size(); ++i) {
        if (key.targets.colors[i] == gfx::Format::None) continue;
        formats[i] = toVulkan(key.targets.colors[i]);
        blends[i] = blendOf(key, has(reflection.outputs, i));
        colorCount = i + 1;
    }

    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = uint32_t(buffers.size()),
                                                     .pVertexBindingDescriptions = buffers.data(),
                                                     .vertexAttributeDescriptionCount = uint32_t(attributes.size()),
                                                     .pVertexAttributeDescriptions = attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = toVulkan(key.topology)};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .polygonMode = key.wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VkSampleCountFlagBits(key.targets.samples),
        .alphaToCoverageEnable = key.alphaToCoverage};
    const VkPipelineDepthStencilStateCreateInfo depth{.sType =
                                                          VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = colorCount,
                                                    .pAttachments = blends.data()};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = dynamicStates.size(),
                                                   .pDynamicStates = dynamicStates.data()};
    const VkFormat depthFormat = toVulkan(key.targets.depth);
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = colorCount,
        .pColorAttachmentFormats = formats.data(),
        .depthAttachmentFormat = depthFormat,
        .stencilAttachmentFormat = gfx::infoOf(key.targets.depth).stencil ? depthFormat : VK_FORMAT_UNDEFINED};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = uint32_t(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = Program::of(*source.program).layout};
    return vkCreateGraphicsPipelines(device.handle(), device.pipelineCache(), 1, &info, nullptr, &handle);
}

}  // namespace

const gfx::Slot* dynamicSlotOf(std::span<const gfx::Slot> slots) {
    const auto first = std::ranges::find(slots, gfx::SlotKind::UniformBuffer, &gfx::Slot::kind);
    const bool isSingle = first != slots.end() && (first + 1 == slots.end() || first[1].element == 0);
    return isSingle ? &*first : nullptr;
}

Program::Program(const DevicePtr& device, const gfx::ProgramState& program)
    : bindPoint(program.compute.empty() ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE),
      stages(program.compute.empty() ? VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT
                                     : VK_SHADER_STAGE_COMPUTE_BIT) {
    for (const auto& [stage, code] : {std::pair{VK_SHADER_STAGE_VERTEX_BIT, std::span(program.vertex)},
                                      {VK_SHADER_STAGE_FRAGMENT_BIT, program.fragment},
                                      {VK_SHADER_STAGE_COMPUTE_BIT, program.compute}}) {
        const VkShaderModuleCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
        if (!code.empty())
            modules.emplace_back(stage,
                                 Owned<VkShaderModule>(device, vkCreateShaderModule, vkDestroyShaderModule, info));
    }
    std::array<VkDescriptorSetLayout, gfx::maxSets> handles{};
    for (std::size_t set = 0; set < sets.size(); ++set)
        handles[set] = sets[set] = makeSetLayout(device, program.sets[set].slots, stages);
    const VkPushConstantRange push{stages, 0, program.reflection.pushBytes};
    layout = {device, vkCreatePipelineLayout, vkDestroyPipelineLayout,
              VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = handles.size(),
                                         .pSetLayouts = handles.data(),
                                         .pushConstantRangeCount = push.size ? 1U : 0U,
                                         .pPushConstantRanges = &push}};
}

Pipeline& Pipeline::of(const DevicePtr& device, gfx::Pipeline& pipeline) {
    if (!pipeline.program->backend) pipeline.program->backend = std::make_unique<Program>(device, *pipeline.program);
    if (!pipeline.backend) pipeline.backend = std::make_unique<Pipeline>(device, pipeline);
    return static_cast<Pipeline&>(*pipeline.backend);
}

Pipeline::Pipeline(DevicePtr device, const gfx::Pipeline& source) : device_(std::move(device)), source_(source) {
    job_->pipeline = this;
}

Pipeline::~Pipeline() {
    const std::lock_guard lock(job_->mutex);
    job_->pipeline = nullptr;
    const Owned<VkPipeline> retired(device_, handle_, vkDestroyPipeline);
}

void Pipeline::Job::run() {
    const std::lock_guard lock(mutex);
    if (pipeline && !pipeline->handle_) pipeline->result_ = pipeline->create();
}

void Pipeline::compileAhead(JobQueue& workers) {
    if (!ready_ && !std::exchange(queued_, true)) workers.add([job = job_](int /*lane*/) { job->run(); });
}

void Pipeline::finish(std::span<Pipeline* const> pipelines) {
    parallelFor(pipelines.size(), 1, [&](std::size_t first, std::size_t end) {
        for (; first < end; ++first) pipelines[first]->job_->run();
    });
    for (Pipeline* pipeline : pipelines) {
        const std::lock_guard lock(pipeline->job_->mutex);
        check(pipeline->result_, "compiling a shader");
        pipeline->ready_ = true;
    }
}

VkResult Pipeline::create() {
    const Program& program = Program::of(*source_.program);
    std::array<VkSpecializationMapEntry, gfx::maxConstants> entries{};
    for (uint32_t id = 0; id < entries.size(); ++id) entries[id] = {id, 4 * id, 4};
    const VkSpecializationInfo constants{entries.size(), entries.data(), sizeof(gfx::Constants),
                                         source_.key.constants.data()};
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    for (const auto& [stage, module] : program.modules)
        stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = stage,
                          .module = module,
                          .pName = "main",
                          .pSpecializationInfo = &constants});
    if (program.bindPoint == VK_PIPELINE_BIND_POINT_GRAPHICS) return createGraphics(*device_, source_, stages, handle_);
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stages[0], .layout = program.layout};
    return vkCreateComputePipelines(device_->handle(), device_->pipelineCache(), 1, &info, nullptr, &handle_);
}

}  // namespace corsac::gpu
