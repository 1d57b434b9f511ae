#include "render/encoder.hpp"

#include "draw/post.hpp"
#include "draw/terrain.hpp"

namespace corsac::render {

using std::uint32_t;

namespace {

// Drops the flags that make no difference, so that fewer pipelines are made, and simpler ones.
uint32_t essentialUses(uint32_t uses, const draw::Batch& batch) {
    using namespace draw;
    if (batch.state.masking == Masking::Write) uses |= useMaskWrite;
    if (batch.state.blending == Blending::Replace) uses |= useReplace;
    if (uses & (useDepthOnly | useMaskWrite))
        uses &= ~(useLights | useShadows | usePointLights | useEmissiveMap | useBlending | useReplace | useLightMaps |
                  useSunFog);
    if (uses & useDepthOnly && !(uses & (useCutout | useCustom)))
        uses &= ~(useTexture | useOwnTexture | useColors | useTiles | useMaterials | useBlendModes);
    if (!batch.isQuads) uses = (uses | useFullFilter) & ~usePerspective;
    if (uses & useFullFilter) uses &= ~(useMipmaps | useGlow);
    return uses & useTexture ? uses : uses & ~(useFullFilter | useMipmaps);
}

// What a game's shader adds. It may move a sprite's corners apart, which the quick filter does not allow for.
uint32_t usesOf(const draw::Shading& shading) {
    return draw::useCustom | draw::useFullFilter | (shading.ownCount ? draw::useOwnTexture : 0) |
           (shading.changesAlpha() ? draw::useBlending : 0);
}

void allowFor(const draw::Shading& shading, DrawList::Options& culling) {
    culling.custom = true;
    if (shading.program->hasVertex) culling.margin = float(shading.options.reach.value_or(1e18));
    culling.regroups &= !shading.changesAlpha();
    culling.cullsFaces &= !shading.changesAlpha() && !shading.program->hasVertex;
}

}  // namespace

gpu::ImageSpec shadowMapSpec(int size, int cascades) {
    return {.width = uint32_t(size),
            .height = uint32_t(size),
            .format = VK_FORMAT_D32_SFLOAT,
            .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
            .layers = uint32_t(cascades)};
}

Encoder::Encoder(Stores& stores, const draw::Frame& frame, VkCommandBuffer commands)
    : stores(stores), frame(frame), commands(commands), parts_(stores.meshes.prepare(commands, frame)),
      paints_(stores.stream.copy(std::span(frame.paints))), joints_(stores.stream.copy(std::span(frame.joints))) {
    stores.quads.prepare(commands, stores.stream);
    stores.look.prepare(commands, frame);
    gpu::Image& none = stores.images.get(shadowMapSpec(1, 1));
    if (none.layout() == VK_IMAGE_LAYOUT_UNDEFINED) none.transition(commands, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    noShadows_ = none.view();
}

Encoder::Encoder(Stores& stores, const draw::Frame& frame, VkCommandBuffer commands, OnTop /*tag*/)
    : stores(stores), frame(frame), commands(commands), paints_(stores.stream.copy(std::span(frame.paints))),
      noShadows_(stores.images.get(shadowMapSpec(1, 1)).view()) {
    parts_ = joints_ = paints_;
}

void Encoder::bindPipeline(const Pass& pass, const draw::Batch& batch, uint32_t uses) {
    const draw::Shading* shading = uses & draw::useTerrain ? nullptr : frame.shadingOf(batch);
    if (shading) {
        bindShading(*shading);
        uses |= usesOf(*shading);
    }
    if (uses & draw::useBlending && pass.beforeBlending) pass.beforeBlending();
    VkPipeline pipeline =
        stores.pipelines->get({batch.isQuads, essentialUses(uses | pass.uses, batch), batch.state.blending, pass.format,
                               shading ? shading->ownCount : 0, shading && shading->changesAlpha()},
                              shading ? shading->program.get() : nullptr);
    bindPipeline(pipeline);
}

void Encoder::bindPipeline(VkPipeline pipeline) {
    if (std::exchange(boundPipeline_, pipeline) != pipeline)
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
}

void Encoder::setMatrix(const Float4x4& toClip) const {
    vkCmdPushConstants(commands, stores.pipelines->layout(), VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
                       0, sizeof toClip, toClip.data());
}

void Encoder::setViewport(VkExtent2D size) const {
    const VkViewport viewport{0, 0, float(size.width), float(size.height), 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
}

void Encoder::setScissor(const Rect& pixels) const {
    const VkRect2D scissor{{int(pixels.x), int(pixels.y)}, {uint32_t(pixels.width), uint32_t(pixels.height)}};
    vkCmdSetScissor(commands, 0, 1, &scissor);
}

void Encoder::setDepth(bool tests, bool writes) const {
    vkCmdSetDepthTestEnable(commands, tests);
    vkCmdSetDepthWriteEnable(commands, writes);
}

void Encoder::setMasking(draw::Masking masking) const {
    const bool writes = masking == draw::Masking::Write;
    const VkCompareOp test = writes                             ? VK_COMPARE_OP_ALWAYS
                             : masking == draw::Masking::Inside ? VK_COMPARE_OP_EQUAL
                                                                : VK_COMPARE_OP_NOT_EQUAL;
    vkCmdSetStencilTestEnable(commands, masking != draw::Masking::Off);
    vkCmdSetStencilOp(commands, VK_STENCIL_FACE_FRONT_AND_BACK, VK_STENCIL_OP_KEEP,
                      writes ? VK_STENCIL_OP_REPLACE : VK_STENCIL_OP_KEEP, VK_STENCIL_OP_KEEP, test);
}

void Encoder::draw(const Pass& pass, const draw::Batch& batch, uint32_t end) {
    if (end <= batch.first) return;
    if (batch.isQuads) return drawQuads(pass, batch, end);
    // As many as fill the largest storage buffer that every device has.
    constexpr uint32_t most = (1U << 27) / sizeof(InstanceRecord);
    for (uint32_t first = batch.first; first < end; first += most)
        drawInstances(pass, batch, first, std::min(end, first + most));
}

void Encoder::drawScreen(const Screen& screen, const ScreenShader& shader) {
    bindShading(shader);
    cover(screen,
          stores.pipelines->named(
              {.uses = screen.blends ? draw::useBlending : 0, .format = screen.format, .variant = shader.variant},
              "screen.vert", shader.name));
}

void Encoder::drawScreen(const Screen& screen, const draw::Shading& shading, gpu::Image& picture, uint32_t uses) {
    bindTextures({picture.view(), VK_NULL_HANDLE});
    bindShading(shading);
    uses |= draw::useOwnTexture | (screen.blends ? draw::useBlending : 0);
    cover(screen, stores.pipelines->forPost({.uses = uses, .format = screen.format, .variant = shading.ownCount},
                                            *shading.program));
}

void Encoder::cover(const Screen& screen, VkPipeline pipeline) {
    const auto [x, y, width, height] = screen.picture;
    bindPipeline(pipeline);
    setMatrix({float(x), float(y), float(1 / width), float(1 / height)});
    setScissor(screen.shown);
    setDepth(false, false);
    setMasking(draw::Masking::Off);
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdDraw(commands, 3, 1, 0, 0);
    ++counts.drawCalls;
}

void Encoder::compute(gpu::Image& target, const ScreenShader& shader) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                      stores.pipelines->forCompute(shader.name, shader.variant));
    bindComputing(target, shader);
    const uint32_t width = target.spec().width, height = target.spec().height;
    const Float4 sizes{float(width), float(height), float(1.0 / width), float(1.0 / height)};
    vkCmdPushConstants(commands, stores.pipelines->computeLayout(), VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof sizes,
                       sizes.data());
    const auto groups = [](uint32_t pixels) { return (pixels + draw::computeGroupSide - 1) / draw::computeGroupSide; };
    target.discard();
    target.transition(commands, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdDispatch(commands, groups(width), groups(height), 1);
    gpu::barrier(commands);
    ++counts.drawCalls;
}

void Encoder::drawQuads(const Pass& pass, const draw::Batch& batch, uint32_t end) {
    bindPipeline(pass, batch, batch.uses);
    bindTextures(batch.own, nullptr);
    drawQuadRange(batch.first, end);
}

void Encoder::drawEffects(VkPipeline pipeline, const EffectOrder::Run& run) {
    bindPipeline(pipeline);
    bindTextures(run.own, nullptr);
    drawQuadRange(run.first, run.end);
}

void Encoder::drawSky(const PassFormat& format, uint32_t parts) {
    bindPipeline(stores.pipelines->forSky({.format = format, .variant = parts}));
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdDraw(commands, 3, 1, 0, 0);
    ++counts.drawCalls;
}

void Encoder::drawQuadRange(uint32_t first, uint32_t end) {
    constexpr uint32_t most = QuadStore::quadsPerCommand;
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    vkCmdBindIndexBuffer(commands, stores.quads.indices(), 0, VK_INDEX_TYPE_UINT16);
    ++counts.drawCalls;
    if (end - first <= most) return vkCmdDrawIndexed(commands, 6 * (end - first), 1, 0, int(4 * first), 0);

    const uint32_t count = (end - first + most - 1) / most;
    const gpu::Slice list = stores.stream.allocate(count * sizeof(VkDrawIndexedIndirectCommand));
    auto* command = list.as<VkDrawIndexedIndirectCommand>();
    for (; first < end; first += most) *command++ = {6 * std::min(most, end - first), 1, 0, int(4 * first), 0};
    vkCmdDrawIndexedIndirect(commands, list.buffer, list.offset, count, sizeof *command);
}

void Encoder::drawInstances(const Pass& pass, const draw::Batch& batch, uint32_t first, uint32_t end) {
    DrawList& list = stores.drawList;
    DrawList::Options culling = pass.culling;
    culling.regroups &= batch.state.masking != draw::Masking::Write;
    if (const draw::Shading* shading = frame.shadingOf(batch)) allowFor(*shading, culling);
    gpu::Slice records = stores.stream.allocate((end - first) * sizeof(InstanceRecord));
    const uint32_t visible =
        list.build(frame, stores.meshes.places(), first, end, culling, records.as<InstanceRecord>());
    stores.stream.shrink(records, visible * sizeof(InstanceRecord));
    (culling.depthOnly ? counts.shadowInstances : counts.visibleInstances) += static_cast<int>(visible);
    if (visible == 0) return;

    bindMeshes(records);
    const gpu::Slice indirect = stores.stream.copy(list.commands());
    constexpr uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
    for (const DrawList::Run& run : list.runs()) {
        bindPipeline(pass, batch, run.uses);
        bindTextures(run.own, run.ownEmissive);
        vkCmdSetCullMode(commands, run.cullsFaces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
        vkCmdDrawIndexedIndirect(commands, indirect.buffer, indirect.offset + VkDeviceSize{stride} * run.firstCommand,
                                 run.commandCount, stride);
        ++counts.drawCalls;
        (culling.depthOnly ? counts.shadowTriangles : counts.triangles) += run.indexCount / 3;
    }
}

}  // namespace corsac::render
