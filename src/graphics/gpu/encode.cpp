#include "gpu/encode.hpp"

#include "base/stopwatch.hpp"
#include "gpu/barriers.hpp"
#include "gpu/convert.hpp"
#include "gpu/pipelines.hpp"

#include <algorithm>

namespace corsac::gpu {

using std::uint32_t;
namespace command = gfx::command;

namespace {

VkImageView viewOf(const gfx::TargetImage& image) {
    return image.texture ? Texture::of(image.texture.data().get()).targetView(image.level, image.layer) : nullptr;
}

VkClearValue clearValueOf(const gfx::Float4& color, gfx::Format format) {
    VkClearValue value{.color = {{color[0], color[1], color[2], color[3]}}};
    for (std::size_t i = 0; i < color.size() && gfx::infoOf(format).scalar == gfx::Scalar::Uint; ++i)
        value.color.uint32[i] = color[i] > 0 ? uint32_t(std::min<double>(color[i], UINT32_MAX)) : 0;
    return value;
}

VkRenderingAttachmentInfo attachmentOf(const gfx::TargetImage& image, gfx::Load load, const VkClearValue& clear) {
    static constexpr std::array loads{VK_ATTACHMENT_LOAD_OP_LOAD, VK_ATTACHMENT_LOAD_OP_CLEAR,
                                      VK_ATTACHMENT_LOAD_OP_DONT_CARE};
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = viewOf(image),
            .imageLayout = Texture::of(image.texture.data().get()).layout,
            .loadOp = loads[std::size_t(load)],
            .clearValue = clear};
}

// A region as Vulkan has it, where a volume's slices are depth and not layers.
struct Box {
    Box(const Texture& texture, const gfx::Region& region) {
        const bool volume = texture.options.kind == gfx::TextureKind::Volume;
        layers = {aspectsOf(texture.options.format), uint32_t(region.level), volume ? 0 : uint32_t(region.layer),
                  volume ? 1 : uint32_t(region.layers)};
        low = {region.rect.x, region.rect.y, volume ? region.layer : 0};
        size = {uint32_t(region.rect.width), uint32_t(region.rect.height), volume ? uint32_t(region.layers) : 1};
    }
    VkOffset3D high() const { return {low.x + int(size.width), low.y + int(size.height), low.z + int(size.depth)}; }

    VkImageSubresourceLayers layers{};
    VkOffset3D low{};
    VkExtent3D size{};
};

// Has a call for each kind of command.
class Encoder {
public:
    Encoder(VkCommandBuffer commands, const gfx::CommandList& list, const Descriptors* descriptors, VkQueryPool timer)
        : commands_(commands), list_(list), descriptors_(descriptors), timer_(timer) {}

    void operator()(const command::BeginPass& begin) {
        pass_ = &list_.passes[begin.pass];
        std::array<VkRenderingAttachmentInfo, gfx::maxTargets> colors;
        uint32_t count = 0;
        for (const auto& [image, load, clear, resolve] : pass_->colors) {
            const gfx::Format format = image.texture.format();
            VkRenderingAttachmentInfo& color = colors[count++] = attachmentOf(image, load, clearValueOf(clear, format));
            if (!resolve.texture) continue;
            color.resolveMode = gfx::infoOf(format).scalar == gfx::Scalar::Float ? VK_RESOLVE_MODE_AVERAGE_BIT
                                                                                 : VK_RESOLVE_MODE_SAMPLE_ZERO_BIT;
            color.resolveImageView = viewOf(resolve);
            color.resolveImageLayout = color.imageLayout;
        }
        const auto& [image, load, clear, clearStencil, readOnly] = pass_->depth;
        VkRenderingAttachmentInfo depth{};
        if (image.texture) depth = attachmentOf(image, load, {.depthStencil = {clear, clearStencil}});
        if (readOnly) depth.storeOp = VK_ATTACHMENT_STORE_OP_NONE;
        const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = toVulkan(gfx::PixelRect{0, 0, begin.size.width, begin.size.height}),
                                   .layerCount = 1,
                                   .colorAttachmentCount = count,
                                   .pColorAttachments = colors.data(),
                                   .pDepthAttachment = image.texture ? &depth : nullptr,
                                   .pStencilAttachment =
                                       image.texture && gfx::infoOf(image.texture.format()).stencil ? &depth : nullptr};
        vkCmdBeginRendering(commands_, &info);
    }
    void operator()(const command::EndPass&) { vkCmdEndRendering(commands_); }

    void operator()(const command::SetPipeline& set) {
        program_ = &Program::of(*set.pipeline->program);
        vkCmdBindPipeline(commands_, program_->bindPoint, static_cast<Pipeline&>(*set.pipeline->backend).handle());
    }

    void operator()(const command::SetState& set) {
        const gfx::RenderState &state = set.state, *was = std::exchange(state_, &set.state);
        const auto changed = [&](auto... fields) { return !was || ((was->*fields != state.*fields) || ...); };
        using State = gfx::RenderState;
        if (changed(&State::cull)) vkCmdSetCullMode(commands_, toVulkan(state.cull));
        if (changed(&State::front)) vkCmdSetFrontFace(commands_, toVulkan(state.front));
        if (changed(&State::depthTest, &State::depthWrite)) {
            vkCmdSetDepthTestEnable(commands_, state.depthTest != gfx::Compare::Always || state.depthWrite);
            vkCmdSetDepthCompareOp(commands_, toVulkan(state.depthTest));
            vkCmdSetDepthWriteEnable(commands_, state.depthWrite);
        }
        if (changed(&State::stencil, &State::backStencil)) {
            const gfx::StencilState back = state.backStencil.value_or(state.stencil);
            vkCmdSetStencilTestEnable(commands_, state.stencil.isUsed() || back.isUsed());
            setStencil(VK_STENCIL_FACE_FRONT_AND_BACK, state.stencil);
            if (state.backStencil) setStencil(VK_STENCIL_FACE_BACK_BIT, back);
        }
        if (changed(&State::depthBias, &State::depthSlopeBias)) {
            vkCmdSetDepthBiasEnable(commands_, state.depthBias != 0 || state.depthSlopeBias != 0);
            vkCmdSetDepthBias(commands_, state.depthBias, 0, state.depthSlopeBias);
        }
        if (changed(&State::blendConstant)) vkCmdSetBlendConstants(commands_, state.blendConstant.data());
    }

    void operator()(const command::SetArea& area) {
        const auto& [x, y, width, height] = area.viewport;
        const VkViewport viewport{float(x), float(y), float(width), float(height), 0, 1};
        const VkRect2D scissor = toVulkan(area.scissor);
        if (std::exchange(viewport_, area.viewport) != area.viewport) vkCmdSetViewport(commands_, 0, 1, &viewport);
        vkCmdSetScissor(commands_, 0, 1, &scissor);
    }

    void operator()(const command::SetBindings& bind) {
        const auto& [set, offset] = (*descriptors_)[bind.index];
        vkCmdBindDescriptorSets(commands_, program_->bindPoint, program_->layout, bind.set, 1, &set, offset ? 1 : 0,
                                offset ? &*offset : nullptr);
    }
    void operator()(const command::Push& push) {
        vkCmdPushConstants(commands_, program_->layout, program_->stages, 0, push.bytes, &list_.pushed[push.first]);
    }
    void operator()(const command::SetVertices& set) {
        VkBuffer buffer = Buffer::handleOf(set.buffer);
        vkCmdBindVertexBuffers(commands_, set.index, 1, &buffer, &set.offset);
    }
    void operator()(const command::SetIndices& set) {
        vkCmdBindIndexBuffer(commands_, Buffer::handleOf(set.buffer), set.offset,
                             set.type == gfx::IndexType::Uint16 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    }

    void operator()(const command::Draw& draw) {
        const auto& [count, instances, first, baseVertex, firstInstance] = draw.numbers;
        if (draw.indexed) return vkCmdDrawIndexed(commands_, count, instances, first, baseVertex, firstInstance);
        vkCmdDraw(commands_, count, instances, first, firstInstance);
    }
    void operator()(const command::DrawIndirect& draw) {
        VkBuffer buffer = Buffer::handleOf(draw.buffer);
        if (draw.indexed)
            vkCmdDrawIndexedIndirect(commands_, buffer, draw.offset, draw.count, sizeof(gfx::IndexedIndirectDraw));
        else
            vkCmdDrawIndirect(commands_, buffer, draw.offset, draw.count, sizeof(gfx::IndirectDraw));
    }
    void operator()(const command::Compute& run) {
        if (run.indirect) return vkCmdDispatchIndirect(commands_, Buffer::handleOf(run.indirect), run.offset);
        vkCmdDispatch(commands_, run.groups[0], run.groups[1], run.groups[2]);
    }

    void operator()(const command::ClearColor& clear) {
        const gfx::Format format = pass_->colors[clear.target].image.texture.format();
        clearRect(clear.rect, {VK_IMAGE_ASPECT_COLOR_BIT, clear.target, clearValueOf(clear.color, format)});
    }
    void operator()(const command::ClearDepth& clear) {
        const VkImageAspectFlags aspects =
            (clear.depth ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) | (clear.stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
        clearRect(clear.rect, {aspects, 0, {.depthStencil = {clear.depth.value_or(0), clear.stencil.value_or(0)}}});
    }
    void operator()(const command::ClearTexture& clear) { zero(commands_, Texture::of(clear.texture)); }

    void operator()(const command::CopyBuffer& copy) {
        static_assert(sizeof(gfx::BufferCopy) == sizeof(VkBufferCopy));
        vkCmdCopyBuffer(commands_, Buffer::handleOf(copy.from), Buffer::handleOf(copy.to), copy.count,
                        reinterpret_cast<const VkBufferCopy*>(&list_.copies[copy.first]));
    }

    void operator()(const command::CopyTexels& copy) {
        const Texture& texture = Texture::of(copy.texture);
        Box box(texture, copy.region);
        box.layers.aspectMask &= ~VK_IMAGE_ASPECT_STENCIL_BIT;
        const VkBufferImageCopy texels{copy.offset, copy.rowTexels, 0, box.layers, box.low, box.size};
        VkBuffer buffer = Buffer::handleOf(copy.buffer);
        if (copy.toTexture)
            vkCmdCopyBufferToImage(commands_, buffer, texture.handle(), texture.layout, 1, &texels);
        else
            vkCmdCopyImageToBuffer(commands_, texture.handle(), texture.layout, buffer, 1, &texels);
    }

    void operator()(const command::CopyTexture& copy) {
        const Texture &from = Texture::of(copy.from), &to = Texture::of(copy.to);
        const Box a(from, copy.source), b(to, copy.destination);
        const VkImageCopy plain{a.layers, a.low, b.layers, b.low, a.size};
        const VkImageBlit scaled{a.layers, {a.low, a.high()}, b.layers, {b.low, b.high()}};
        if (copy.scaling)
            vkCmdBlitImage(commands_, from.handle(), from.layout, to.handle(), to.layout, 1, &scaled,
                           toVulkan(*copy.scaling));
        else
            vkCmdCopyImage(commands_, from.handle(), from.layout, to.handle(), to.layout, 1, &plain);
    }

    // At the bottom of the pipe, where earlier work has ended even if later work overlaps it.
    void operator()(const command::Timestamp& stamp) {
        list_.timings->cpuMs[stamp.index] += clock_.ms();
        if (timer_) vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer_, stamp.index);
    }

private:
    void setStencil(VkStencilFaceFlags faces, const gfx::StencilState& stencil) const {
        vkCmdSetStencilOp(commands_, faces, toVulkan(stencil.onFail), toVulkan(stencil.onPass),
                          toVulkan(stencil.onDepthFail), toVulkan(stencil.test));
        vkCmdSetStencilReference(commands_, faces, stencil.reference);
        vkCmdSetStencilCompareMask(commands_, faces, stencil.readMask);
        vkCmdSetStencilWriteMask(commands_, faces, stencil.writeMask);
    }
    void clearRect(const gfx::PixelRect& rect, const VkClearAttachment& attachment) const {
        const VkClearRect area{toVulkan(rect), 0, 1};
        vkCmdClearAttachments(commands_, 1, &attachment, 1, &area);
    }

    VkCommandBuffer commands_;
    const gfx::CommandList& list_;
    const Descriptors* descriptors_;
    VkQueryPool timer_;
    Stopwatch clock_;
    const gfx::Pass* pass_ = nullptr;
    const Program* program_ = nullptr;
    const gfx::RenderState* state_ = nullptr;
    gfx::PixelRect viewport_;
};

}  // namespace

void prepare(const DevicePtr& device, const gfx::CommandList& list, Descriptors& descriptors) {
    std::vector<Pipeline*> missing;
    for (const auto& [program, source] : list.pipelines)
        if (Pipeline& pipeline = Pipeline::of(device, *source); !pipeline.isReady()) missing.push_back(&pipeline);
    Pipeline::finish(missing);
    if (!missing.empty()) device->finishFirstCompiles();
    for (const gfx::Pass& pass : list.passes) {
        for (const gfx::ColorTarget& color : pass.colors) viewOf(color.image), viewOf(color.resolve);
        viewOf(pass.depth.image);
    }
    const Stopwatch clock;
    for (const command::Any& any : list.commands) {
        if (const auto* bind = std::get_if<command::SetBindings>(&any)) descriptors.writeUpTo(list, bind->index);
        if (const auto* stamp = std::get_if<command::Timestamp>(&any)) list.timings->cpuMs[stamp->index] = clock.ms();
    }
}

void encode(VkCommandBuffer commands, gfx::CommandList& list, const Descriptors* descriptors, VkQueryPool timer) {
    Encoder encoder(commands, list, descriptors, timer);
    Barrier barrier;
    bool writesToHost = false;
    const auto runs = [&](std::size_t step) { return descriptors || !list.steps[step].runsShaders; };
    bool hadOnlyPasses = false;  // the phase before
    for (std::size_t step = 0; step < list.steps.size(); ++step) {
        if (list.steps[step].barrier) {
            bool hasOnlyPasses = true;
            for (std::size_t next = step; next < list.steps.size() && (next == step || !list.steps[next].barrier);
                 ++next) {
                const std::span<const gfx::Use> uses = runs(next) ? list.usesOf(next) : std::span<gfx::Use>();
                hasOnlyPasses &= uses.empty() || std::holds_alternative<command::BeginPass>(list.commandsOf(next)[0]);
                for (const gfx::Use& use : uses) {
                    barrier.add(use);
                    writesToHost |= !use.isTexture && use.access != gfx::Access::Read &&
                                    use.access != gfx::Access::CopyFrom &&
                                    static_cast<gfx::BufferState&>(*use.resource).mapped;
                }
            }
            if (std::exchange(hadOnlyPasses, hasOnlyPasses) && hasOnlyPasses)
                barrier.encodeBetweenPasses(commands);
            else
                barrier.encode(commands);
        }
        if (!runs(step)) continue;
        for (const command::Any& any : list.commandsOf(step)) std::visit(encoder, any);
    }
    if (writesToHost) showToHost(commands);
}

}  // namespace corsac::gpu
