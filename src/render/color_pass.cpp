#include "render/color_pass.hpp"

#include "render/look_pass.hpp"
#include "render/shadow_pass.hpp"
#include "render/target.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::render {

using std::uint32_t;

namespace {

// What keeps the pool's images for the window apart from those for a canvas.
enum Role : std::uint8_t { WindowRole, CanvasRole };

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
        : encoder_(encoder), frame_(encoder.frame), passes_(encoder) {
        if (!window) return;
        window_ = {.image = window, .background = clearValueOf(frame_.views[0].clear.value_or(Color{0, 0, 0}), false)};
        window_.addSamples(encoder.stores, samples, WindowRole);
        window_.addDepth(
            encoder, frame_.sections, [&](const draw::Section& section) { return !frame_.views[section.view].canvas; },
            WindowRole);
    }

    void run() {
        for (uint32_t index = 0; index < frame_.sections.size(); ++index) {
            if (encoder_.stores.textures.hasWritesBefore(index)) {
                passes_.end();
                encoder_.stores.textures.flush(encoder_.commands, index);
            }
            drawSection(index);
        }
        if (window_.image && !window_.colorKept) begin(window_);
        passes_.end();
    }

private:
    // A canvas view's sections follow each other, from `first`.
    void chooseCanvas(uint32_t first) {
        passes_.end();
        const uint32_t view = frame_.sections[first].view;
        TextureStorage& canvas = storageOf(*frame_.views[view].canvas);
        canvas_ = {.image = &canvas.image,
                   .multisampled = canvas.multisampled ? &canvas.multisampled : nullptr,
                   .canvas = &canvas,
                   .background = VkClearValue{}};
        canvas_.colorKept = !canvas_.multisampled || canvas.multisampled.layout() != VK_IMAGE_LAYOUT_UNDEFINED;
        uint32_t count = 1;
        while (first + count < frame_.sections.size() && frame_.sections[first + count].view == view) ++count;
        canvas_.addDepth(
            encoder_, std::span(frame_.sections).subspan(first, count), [](const draw::Section&) { return true; },
            CanvasRole);
    }

    void begin(Target& target) {
        const bool startsWindow = &target == &window_ && !target.colorKept;
        passes_.begin(target);
        if (startsWindow)
            passes_.drawBars(draw::layoutOf(frame_.views[0], {frame_.window.units, target.size()}, false));
    }

    void drawSection(uint32_t index) {
        const draw::Section& section = frame_.sections[index];
        const draw::View& view = frame_.views[section.view];
        const bool starts = section.view != 0 && frame_.sections[index - 1].view != section.view;
        if (view.canvas && starts) chooseCanvas(index);
        Target& target = view.canvas ? canvas_ : window_;
        if (!target.image) return;

        Scene scene(frame_, section, target.size(), target.samples());
        const bool solids = section.endBatch > section.firstBatch;
        const bool sky = (starts || index == 0) && showsSky(view), effects = endsWithEffects(frame_, index);
        const bool draws = (solids || sky || effects) && scene.shown.width > 0 && scene.shown.height > 0;
        const bool shadows = draws && solids && scene.uses & draw::useShadows;
        if (shadows && shadowOwner_ != section.view) {
            passes_.end();
            shadowMap_ = &drawShadows(encoder_, scene);
            shadowOwner_ = section.view;
        }
        if (starts && (view.clear || scene.layout.picture != scene.layout.viewport)) {
            begin(target);
            passes_.drawBars(scene.layout);
            if (view.clear)
                passes_.clear(VK_IMAGE_ASPECT_COLOR_BIT, scene.layout.picture, clearValueOf(*view.clear, view.canvas));
        }
        if (!draws) return;

        begin(target);
        if (target.depth && target.depthOwner != section.view) {
            if (target.depthOwner != noView) passes_.clear(VK_IMAGE_ASPECT_DEPTH_BIT, scene.layout.viewport);
            target.depthOwner = section.view;
        }
        encoder_.bindScene(scene, shadows ? shadowMap_ : nullptr);
        if (sky) drawSky(encoder_, target, scene);
        drawBatches(target, scene, section);
        if (effects) drawEffects(encoder_, passes_, target, scene);
    }

    void drawBatches(const Target& target, const Scene& scene, const draw::Section& section) const {
        const draw::Lens lens = scene.overlay ? draw::Lens::Flat : scene.view.setup.lens;
        const Pass pass{.format = target.format(),
                        .uses = scene.uses,
                        .culling = {.toClip = scene.optics.toClip,
                                    .origin = scene.optics.origin,
                                    .curvature = scene.optics.curvature,
                                    .regroups = lens != draw::Lens::Flat,
                                    .cullsFaces = lens == draw::Lens::Camera}};
        encoder_.setMatrix(scene.toTarget);
        for (const draw::Batch& batch : frame_.batchesOf(section)) {
            const draw::Masking masking = batch.state.masking;
            if (masking == draw::Masking::Restart) {
                passes_.clear(VK_IMAGE_ASPECT_STENCIL_BIT, scene.layout.viewport);
                continue;
            }
            const bool depth = target.depth && !scene.overlay && masking != draw::Masking::Write;
            encoder_.setScissor(scissorOf(scene, batch.state.clip));
            encoder_.setDepth(depth, depth);
            encoder_.setMasking(masking);
            encoder_.draw(pass, batch, batch.end);
        }
    }

    Encoder& encoder_;
    const draw::Frame& frame_;
    Passes passes_;
    Target window_, canvas_;
    gpu::Image* shadowMap_ = nullptr;
    uint32_t shadowOwner_ = noView;
};

}  // namespace

void drawSections(Encoder& encoder, gpu::Image* window, VkSampleCountFlagBits windowSamples) {
    ColorPasses(encoder, window, windowSamples).run();
}

}  // namespace corsac::render
