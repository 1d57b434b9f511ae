#include "render/color_pass.hpp"

#include "render/shadow_pass.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::render {

using std::uint32_t;

namespace {

constexpr uint32_t noView = UINT32_MAX;
constexpr Color black{0, 0, 0};

// Where a view's pixels go.
struct Target {
    gpu::Image* image = nullptr;
    gpu::Image* multisampled = nullptr;
    gpu::Image* depth = nullptr;
    TextureStorage* canvas = nullptr;
    bool colorKept = false;        // from earlier passes, or earlier frames
    uint32_t depthOwner = noView;  // the view whose depth it holds

    Size size() const { return {int(image->spec().width), int(image->spec().height)}; }
    Rect area() const { return {0, 0, double(image->spec().width), double(image->spec().height)}; }
    VkSampleCountFlagBits samples() const {
        return multisampled ? multisampled->spec().samples : VK_SAMPLE_COUNT_1_BIT;
    }
};

VkClearValue clearValueOf(const Color& color, bool hasAlpha) {
    const double alpha = hasAlpha ? std::clamp(color.a, 0.0, 1.0) : 1;
    const auto channel = [&](double value) { return float(std::clamp(value, 0.0, 1.0) * alpha); };
    return {.color = {{channel(color.r), channel(color.g), channel(color.b), float(alpha)}}};
}

Rect scissorOf(const Scene& scene, const std::optional<Rect>& clip) {
    if (!clip) return scene.shown;
    const Vec2 a = scene.layout.toPixels({clip->x, clip->y}),
               b = scene.layout.toPixels({clip->x + clip->width, clip->y + clip->height});
    // Far beyond any target, and small enough that a width loses nothing.
    const auto edge = [](double at) { return std::round(std::clamp(at, -1e9, 1e9)); };
    const double left = edge(a.x), top = edge(std::min(a.y, b.y));
    return intersection({left, top, edge(b.x) - left, edge(std::max(a.y, b.y)) - top}, scene.shown);
}

class ColorPasses {
public:
    ColorPasses(Encoder& encoder, gpu::Image* window, VkSampleCountFlagBits samples)
        : encoder_(encoder), frame_(encoder.frame) {
        if (!window) return;
        window_.image = window;
        if (samples > 1) {
            gpu::ImageSpec spec = window->spec();
            spec.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
            spec.samples = samples;
            window_.multisampled = &encoder.stores.images.get(spec);
        }
        addDepth(window_, frame_.sections);
    }

    void run() {
        for (uint32_t index = 0; index < frame_.sections.size(); ++index) {
            if (encoder_.stores.textures.hasWritesBefore(index)) {
                end();
                encoder_.stores.textures.flush(encoder_.commands, index);
            }
            drawSection(index);
        }
        if (window_.image && !window_.colorKept) begin(window_);
        end();
    }

private:
    // Quads in the 2D view all lie at one depth, so they need no buffer for it.
    bool needsDepth(const draw::Section& section) const {
        const auto batches = frame_.batchesOf(section);
        if (section.overlay || batches.empty()) return false;
        return frame_.views[section.view].setup.lens != draw::Lens::Flat ||
               !std::ranges::all_of(batches, &draw::Batch::isQuads);
    }

    void addDepth(Target& target, std::span<const draw::Section> sections) {
        bool depth = false, stencil = false;
        for (const draw::Section& section : sections) {
            if (frame_.views[section.view].canvas != target.canvas) continue;
            depth |= needsDepth(section);
            for (const draw::Batch& batch : frame_.batchesOf(section))
                stencil |= batch.state.masking == draw::Masking::Restart;
        }
        if (!depth && !stencil) return;
        target.depth = &encoder_.stores.images.get(
            {.width = target.image->spec().width,
             .height = target.image->spec().height,
             .format = stencil ? encoder_.stores.device->depthStencilFormat() : VK_FORMAT_D32_SFLOAT,
             .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
             .samples = target.samples()},
            target.canvas ? 1 : 0);
    }

    // A canvas view's sections follow each other, from `first`.
    void chooseCanvas(uint32_t first) {
        end();
        const uint32_t view = frame_.sections[first].view;
        TextureStorage& canvas = storageOf(*frame_.views[view].canvas);
        canvas_ = {.image = &canvas.image,
                   .multisampled = canvas.multisampled ? &canvas.multisampled : nullptr,
                   .canvas = &canvas};
        canvas_.colorKept = !canvas_.multisampled || canvas.multisampled.layout() != VK_IMAGE_LAYOUT_UNDEFINED;
        uint32_t count = 1;
        while (first + count < frame_.sections.size() && frame_.sections[first + count].view == view) ++count;
        addDepth(canvas_, std::span(frame_.sections).subspan(first, count));
    }

    VkRenderingAttachmentInfo attach(gpu::Image& image, VkImageLayout layout, bool kept, VkClearValue clear) const {
        if (!kept) image.discard();
        image.transition(encoder_.commands, layout);
        return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                .imageView = image.attachment(),
                .imageLayout = layout,
                .loadOp = kept ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
                .clearValue = clear};
    }

    void begin(Target& target) {
        if (open_ == &target) return;
        end();
        constexpr VkImageLayout colorLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        const draw::View& main = frame_.views[0];
        const VkClearValue background =
            target.canvas ? VkClearValue{} : clearValueOf(main.clear.value_or(black), false);
        VkRenderingAttachmentInfo color = attach(target.multisampled ? *target.multisampled : *target.image,
                                                 colorLayout, target.colorKept, background);
        if (target.multisampled) {
            color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
            color.resolveImageView = attach(*target.image, colorLayout, false, {}).imageView;
            color.resolveImageLayout = colorLayout;
        }
        VkRenderingAttachmentInfo depth{};
        if (target.depth)
            depth = attach(*target.depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, target.depthOwner != noView,
                           {});
        const VkExtent2D size{target.image->spec().width, target.image->spec().height};
        const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = {{}, size},
                                   .layerCount = 1,
                                   .colorAttachmentCount = 1,
                                   .pColorAttachments = &color,
                                   .pDepthAttachment = target.depth ? &depth : nullptr,
                                   .pStencilAttachment =
                                       target.depth && target.depth->spec().format != VK_FORMAT_D32_SFLOAT ? &depth
                                                                                                           : nullptr};
        vkCmdBeginRendering(encoder_.commands, &info);
        encoder_.setViewport(size);
        open_ = &target;
        if (!std::exchange(target.colorKept, true) && !target.canvas)
            drawBars(draw::layoutOf(main, {frame_.window.units, target.size()}, false));
    }

    void end() {
        if (!open_) return;
        vkCmdEndRendering(encoder_.commands);
        if (open_->canvas) encoder_.stores.textures.canvasChanged(encoder_.commands, *open_->canvas);
        open_ = nullptr;
    }

    void clear(VkImageAspectFlags aspect, const Rect& pixels, VkClearValue value = {}) const {
        const auto [x, y, width, height] = intersection(pixels, open_->area());
        const VkClearAttachment attachment{aspect, 0, value};
        const VkClearRect rect{{{int(x), int(y)}, {uint32_t(width), uint32_t(height)}}, 0, 1};
        if (width > 0 && height > 0) vkCmdClearAttachments(encoder_.commands, 1, &attachment, 1, &rect);
    }

    void drawBars(const draw::Layout& layout) const {
        const Rect &outer = layout.viewport, &inner = layout.picture;
        const double right = inner.x + inner.width, bottom = inner.y + inner.height;
        for (const Rect& bar : {Rect{outer.x, outer.y, inner.x - outer.x, outer.height},
                                Rect{right, outer.y, outer.x + outer.width - right, outer.height},
                                Rect{inner.x, outer.y, inner.width, inner.y - outer.y},
                                Rect{inner.x, bottom, inner.width, outer.y + outer.height - bottom}})
            clear(VK_IMAGE_ASPECT_COLOR_BIT, bar, clearValueOf(black, false));
    }

    void drawSection(uint32_t index) {
        const draw::Section& section = frame_.sections[index];
        const draw::View& view = frame_.views[section.view];
        const bool starts = section.view != 0 && frame_.sections[index - 1].view != section.view;
        if (view.canvas && starts) chooseCanvas(index);
        Target& target = view.canvas ? canvas_ : window_;
        if (!target.image) return;

        Scene scene(frame_, section, target.size(), target.samples());
        const bool draws = section.endBatch > section.firstBatch && scene.shown.width > 0 && scene.shown.height > 0;
        const bool shadows = draws && scene.uses & draw::useShadows;
        if (shadows && shadowOwner_ != section.view) {
            end();
            shadowMap_ = &drawShadows(encoder_, scene);
            shadowOwner_ = section.view;
        }
        if (starts && (view.clear || scene.layout.picture != scene.layout.viewport)) {
            begin(target);
            drawBars(scene.layout);
            if (view.clear)
                clear(VK_IMAGE_ASPECT_COLOR_BIT, scene.layout.picture, clearValueOf(*view.clear, view.canvas));
        }
        if (!draws) return;

        begin(target);
        if (target.depth && target.depthOwner != section.view) {
            if (target.depthOwner != noView) clear(VK_IMAGE_ASPECT_DEPTH_BIT, scene.layout.viewport);
            target.depthOwner = section.view;
        }
        encoder_.bindScene(scene, shadows ? shadowMap_ : nullptr);
        drawBatches(scene, section);
    }

    void drawBatches(const Scene& scene, const draw::Section& section) const {
        const draw::Lens lens = scene.overlay ? draw::Lens::Flat : scene.view.setup.lens;
        const Pass pass{.format = {open_->image->spec().format,
                                   open_->depth ? open_->depth->spec().format : VK_FORMAT_UNDEFINED, open_->samples()},
                        .uses = scene.uses,
                        .culling = {.toClip = scene.optics.toClip,
                                    .origin = scene.optics.origin,
                                    .regroups = lens != draw::Lens::Flat,
                                    .cullsFaces = lens == draw::Lens::Camera}};
        encoder_.setMatrix(scene.toTarget);
        for (const draw::Batch& batch : frame_.batchesOf(section)) {
            const draw::Masking masking = batch.state.masking;
            if (masking == draw::Masking::Restart) {
                clear(VK_IMAGE_ASPECT_STENCIL_BIT, scene.layout.viewport);
                continue;
            }
            const bool depth = open_->depth && !scene.overlay && masking != draw::Masking::Write;
            encoder_.setScissor(scissorOf(scene, batch.state.clip));
            encoder_.setDepth(depth, depth);
            encoder_.setMasking(masking);
            encoder_.draw(pass, batch, batch.end);
        }
    }

    Encoder& encoder_;
    const draw::Frame& frame_;
    Target window_, canvas_;
    Target* open_ = nullptr;
    gpu::Image* shadowMap_ = nullptr;
    uint32_t shadowOwner_ = noView;
};

}  // namespace

void drawSections(Encoder& encoder, gpu::Image* window, VkSampleCountFlagBits windowSamples) {
    ColorPasses(encoder, window, windowSamples).run();
}

}  // namespace corsac::render
