#include "render/target.hpp"

#include <algorithm>

namespace corsac::render {

using std::uint32_t;

namespace {

// Quads in the 2D view all lie at one depth, so they need no buffer for it.
bool needsDepth(const draw::Frame& frame, const draw::Section& section) {
    const auto batches = frame.batchesOf(section);
    if (!section.overlay && !frame.effects[section.view].items().empty()) return true;
    if (section.overlay || batches.empty()) return false;
    return frame.views[section.view].setup.lens != draw::Lens::Flat ||
           !std::ranges::all_of(batches, &draw::Batch::isQuads);
}

}  // namespace

void Target::addSamples(Stores& stores, VkSampleCountFlagBits count, Role role) {
    if (count == 1) return;
    gpu::ImageSpec spec = image->spec();
    spec.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    spec.samples = count;
    multisampled = &stores.images.get(spec, role);
}

void Target::addDepth(Encoder& encoder, std::span<const draw::Section> sections,
                      const std::function<bool(const draw::Section&)>& drawnHere, Role role) {
    bool tests = false, masks = false, read = false;
    for (const draw::Section& section : sections) {
        if (!drawnHere(section)) continue;
        tests |= needsDepth(encoder.frame, section);
        read |= (encoder.frame.effects[section.view].uses() & draw::useSoftness) != 0 ||
                !encoder.frame.distortions[section.view].items().empty();
        for (const draw::Batch& batch : encoder.frame.batchesOf(section))
            masks |= batch.state.masking == draw::Masking::Restart;
    }
    if (!tests && !masks) return;
    depth = &encoder.stores.images.get(
        {.width = image->spec().width,
         .height = image->spec().height,
         .format = masks ? encoder.stores.device->depthStencilFormat() : VK_FORMAT_D32_SFLOAT,
         .usage =
             VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | (read ? VkImageUsageFlags{VK_IMAGE_USAGE_SAMPLED_BIT} : 0),
         .samples = samples()},
        role);
}

VkClearValue clearValueOf(const Color& color, bool hasAlpha) {
    const double alpha = hasAlpha ? std::clamp(color.a, 0.0, 1.0) : 1;
    const auto channel = [&](double value) { return float(std::clamp(value, 0.0, 1.0) * alpha); };
    return {.color = {{channel(color.r), channel(color.g), channel(color.b), float(alpha)}}};
}

Rendering::Rendering(Encoder& encoder, const VkRenderingInfo& info, TextureStorage* canvas)
    : encoder_(encoder), canvas_(canvas) {
    vkCmdBeginRendering(encoder.commands, &info);
    encoder.setViewport(info.renderArea.extent);
}

Rendering::~Rendering() {
    vkCmdEndRendering(encoder_.commands);
    if (canvas_) encoder_.stores.textures.canvasChanged(encoder_.commands, *canvas_);
}

VkRenderingAttachmentInfo Passes::attach(gpu::Image& image, VkImageLayout layout, bool kept,
                                         const std::optional<VkClearValue>& clear) const {
    if (!kept) image.discard();
    image.transition(encoder_.commands, layout);
    const VkAttachmentLoadOp start = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = image.attachment(),
            .imageLayout = layout,
            .loadOp = kept ? VK_ATTACHMENT_LOAD_OP_LOAD : start,
            .clearValue = clear.value_or(VkClearValue{})};
}

void Passes::begin(Target& target) {
    if (open_ == &target) return;
    end();
    // Making a view may fail, which must not leave a canvas discarded or in another layout.
    for (gpu::Image* image : {target.image, target.multisampled, target.depth})
        if (image) image->attachment();
    constexpr VkImageLayout colorLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    VkRenderingAttachmentInfo color = attach(target.multisampled ? *target.multisampled : *target.image, colorLayout,
                                             target.colorKept, target.background);
    if (target.multisampled) {
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = attach(*target.image, colorLayout, false, {}).imageView;
        color.resolveImageLayout = colorLayout;
    }
    VkRenderingAttachmentInfo depth{};
    const VkImageLayout depthLayout = target.depthReadOnly ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL
                                                           : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    if (target.depth) depth = attach(*target.depth, depthLayout, target.depthOwner != noView, VkClearValue{});
    if (target.depthReadOnly) depth.storeOp = VK_ATTACHMENT_STORE_OP_NONE;
    const VkExtent2D size{target.image->spec().width, target.image->spec().height};
    const VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = {{}, size},
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = &color,
        .pDepthAttachment = target.depth ? &depth : nullptr,
        .pStencilAttachment = target.depth && target.depth->spec().format != VK_FORMAT_D32_SFLOAT ? &depth : nullptr};
    rendering_.emplace(encoder_, info, target.canvas);
    target.colorKept = true;
    open_ = &target;
}

void Passes::end() {
    if (!open_) return;
    const std::optional<Stage> stage =
        open_->multisampled ? std::optional(encoder_.enter(Stage::Resolve)) : std::nullopt;
    rendering_.reset();
    if (stage) encoder_.enter(*stage);
    open_ = nullptr;
}

void Passes::clear(VkImageAspectFlags aspect, const Rect& pixels, VkClearValue value) const {
    const auto [x, y, width, height] = intersection(pixels, open_->area());
    const VkClearAttachment attachment{aspect, 0, value};
    const VkClearRect rect{{{int(x), int(y)}, {uint32_t(width), uint32_t(height)}}, 0, 1};
    if (width > 0 && height > 0) vkCmdClearAttachments(encoder_.commands, 1, &attachment, 1, &rect);
}

void Passes::drawBars(const draw::Layout& layout) const {
    const Rect &outer = layout.viewport, &inner = layout.picture;
    const double right = inner.x + inner.width, bottom = inner.y + inner.height;
    for (const Rect& bar : {Rect{outer.x, outer.y, inner.x - outer.x, outer.height},
                            Rect{right, outer.y, outer.x + outer.width - right, outer.height},
                            Rect{inner.x, outer.y, inner.width, inner.y - outer.y},
                            Rect{inner.x, bottom, inner.width, outer.y + outer.height - bottom}})
        clear(VK_IMAGE_ASPECT_COLOR_BIT, bar, clearValueOf({0, 0, 0}, false));
}

}  // namespace corsac::render
