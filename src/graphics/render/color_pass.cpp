#include "render/color_pass.hpp"

#include "draw2d/canvas_format.hpp"
#include "frame/interlude.hpp"
#include "passes/distances.hpp"
#include "passes/look_pass.hpp"
#include "passes/shadow_pass.hpp"
#include "post/occlusion_pass.hpp"
#include "post/post_pass.hpp"
#include "render/section.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::render {

using std::uint32_t;

namespace {

// From pixels of the view's own target to those that the scene is drawn in.
Rect drawnRectOf(const Scene& scene, const Rect& pixels) {
    const Vec2 a = scene.layout.toPixels(scene.placed.fromPixels({pixels.x, pixels.y})),
               b = scene.layout.toPixels(scene.placed.fromPixels({pixels.x + pixels.width, pixels.y + pixels.height}));
    return {std::round(a.x), std::round(a.y), std::round(b.x) - std::round(a.x), std::round(b.y) - std::round(a.y)};
}

class ColorPasses {
public:
    ColorPasses(Encoder& encoder, const gfx::Texture& window, int samples)
        : encoder_(encoder), frame_(encoder.frame), passes_(encoder), windowSamples_(samples) {
        if (!window) return;
        window_ = {.image = window};
        const bool postsMain = frame_.views[0].setup.post != nullptr;
        // Its post-processing and its bars write every pixel.
        if (!postsMain) window_.background = clearValueOf(background(), false);
        const auto onWindow = [&](const draw::Section& section) {
            return !frame_.views[section.view].canvas && !isPosted(section) &&
                   (!section.overlay || section.endBatch > section.firstBatch);
        };
        if (std::ranges::any_of(frame_.sections, onWindow)) window_.addSamples(encoder.stores, samples, WindowRole);
        window_.addDepth(
            encoder, frame_.sections,
            [&](const draw::Section& section) {
                return onWindow(section) || (!frame_.views[section.view].canvas && mayTintBeneath(section));
            },
            WindowRole);
        if (std::ranges::any_of(frame_.sections, [&](const draw::Section& section) { return isPosted(section); }))
            backdrops_ = {frame_, window_.size()};
    }

    void run() {
        for (uint32_t index = 0; index < frame_.sections.size(); ++index) {
            Stores& stores = encoder_.stores;
            if (stores.textures.hasWritesBefore(index) || stores.uploads.hasWritesBefore(index)) {
                drawWaiting();
                passes_.end();
                encoder_.enter(Stage::Uploads);
                stores.textures.flush(encoder_.commands, index);
                stores.uploads.flush(encoder_.commands, stores.stream, index);
            }
            const draw::Section& section = frame_.sections[index];
            const draw::View& view = frame_.views[section.view];
            if (!view.canvas && mayWait(section)) {
                waiting_.push_back(index);
                continue;
            }
            if (!view.canvas || (view.reusesCanvas && startsView(index))) drawWaiting();
            drawSection(index);
        }
        drawWaiting();
        if (window_.image && !window_.colorKept) {
            passes_.end();
            encoder_.enter(Stage::Scene);
            begin(window_);
        }
        passes_.end();
    }

private:
    Color background() const { return frame_.views[0].clear.value_or(Color{0, 0, 0}); }
    bool isPosted(const draw::Section& section) const {
        return !section.overlay && frame_.views[section.view].setup.post;
    }

    bool startsView(uint32_t index) const {
        const uint32_t view = frame_.sections[index].view;
        return view != 0 && frame_.sections[index - 1].view != view;
    }

    // The window's sections wait while views draw into canvases that the frame has not used yet. Those passes then need
    // no barrier between them, and the window needs one pass. But what a raw call reads is not known, and a post
    // shader's textures count as used only when its view ends.
    bool mayWait(const draw::Section& section) const {
        const int post = isPosted(section) ? frame_.views[section.view].postShading : -1;
        return section.interlude < 0 && (post < 0 || frame_.shadings[post].own == draw::Shading().own) &&
               std::ranges::all_of(frame_.batchesOf(section),
                                   [](const draw::Batch& batch) { return batch.rawCall < 0; });
    }

    void drawWaiting() {
        for (const uint32_t index : waiting_) drawSection(index);
        waiting_.clear();
    }

    bool hasTints(const draw::Section& section) const { return std::ranges::any_of(frame_.batchesOf(section), tints); }

    // Whether its layer may be laid over earlier drawing, which it then has to tint. A main view starts with none.
    bool mayTintBeneath(const draw::Section& section) const {
        const bool starts =
            section.view == 0 ? &section == frame_.sections.data() : frame_.views[section.view].clear.has_value();
        return isPosted(section) && !starts && hasTints(section);
    }

    // A canvas view's sections follow each other, from `first`.
    void chooseCanvas(uint32_t first) {
        passes_.end();
        const uint32_t view = frame_.sections[first].view;
        canvas_ = targetOf(encoder_.stores, frame_.views[view], view);
        if (canvas_.depth) return;
        uint32_t count = 1;
        while (first + count < frame_.sections.size() && frame_.sections[first + count].view == view) ++count;
        canvas_.addDepth(
            encoder_, std::span(frame_.sections).subspan(first, count),
            [&](const draw::Section& section) { return !isPosted(section) || mayTintBeneath(section); }, CanvasRole);
    }

    void begin(Target& target) {
        const bool startsWindow = &target == &window_ && !target.colorKept;
        passes_.begin(target);
        if (startsWindow && !backdrops_.hideMain)
            passes_.drawBars(draw::layoutOf(frame_.views[0], {frame_.window.units, target.size()}, false));
    }

    void drawSection(uint32_t index) {
        const draw::Section& section = frame_.sections[index];
        const draw::View& view = frame_.views[section.view];
        const bool starts = startsView(index);
        if (view.canvas && starts) chooseCanvas(index);
        Target& target = view.canvas ? canvas_ : window_;
        if (!target.image) return;

        // Sections of one view follow each other where those between them have been drawn ahead.
        if (!scene_ || scene_->viewIndex != section.view || scene_->overlay != section.overlay || isPosted(section)) {
            scene_.emplace(frame_, section, target.size(), samplesOf(section, target));
            boundWithMaps_.reset();
        }
        Scene& scene = *scene_;
        if (isPosted(section)) return drawPosted(index, target, scene, starts || index == 0);
        if (target.canvas && holdsFloats(target.canvas->format)) scene.flags |= draw::viewFloatTarget;
        if (view.depth && starts) startDepthCanvas(target, scene);
        drawScene(index, target, scene, starts);
        playInterlude(section, target, scene);
        if (view.depth) endDepthCanvas(index);
    }

    void playInterlude(const draw::Section& section, Target& target, const Scene& scene) {
        if (section.interlude < 0) return;
        encoder_.enter(scene.view.canvas ? Stage::Canvases : section.overlay ? Stage::Overlay : Stage::Scene);
        // Where there is nothing to draw but the background, the interlude's own first pass clears the target.
        if (!target.colorKept && (&target != &window_ || scene.layout.picture != target.area())) begin(target);
        passes_.end();
        const auto [drawCalls, drewOnTarget] = frame_.interludes[section.interlude]->play(
            encoder_.commands, encoder_.stores.stream,
            {target.image, target.multisampled, pixelsOf(scene.layout.viewport),
             target.colorKept ? std::nullopt : target.background, &target != &window_});
        encoder_.counts.drawCalls += drawCalls;
        target.colorKept |= drewOnTarget;
        if (target.canvas && drewOnTarget) encoder_.stores.textures.canvasChanged(encoder_.commands, *target.canvas);
    }

    void startDepthCanvas(Target& target, const Scene& scene) {
        depthChanged_ = scene.view.clearDepth.value_or(scene.view.clear.has_value());
        if (!depthChanged_) return;
        encoder_.enter(Stage::Canvases);
        begin(target);
        passes_.clearDepth(scene.layout.viewport, 0, 0);
    }

    // After the view's last section, it brings the distances up to date.
    void endDepthCanvas(uint32_t index) {
        const draw::Section& section = frame_.sections[index];
        depthChanged_ |= !section.overlay && section.endBatch > section.firstBatch;
        if (index + 1 < frame_.sections.size() && frame_.sections[index + 1].view == section.view) return;
        TextureStorage& canvas = storageOf(*frame_.views[section.view].depth);
        if (!depthChanged_ && canvas.hasAllDistances) return;
        passes_.end();
        encoder_.enter(Stage::Canvases);
        const Scene scene(frame_, {.view = section.view}, canvas_.size(), canvas.samples);
        writeDistances(encoder_.commands, *encoder_.stores.programs, scene, canvas, !depthChanged_);
        canvas.hasAllDistances |= intersection(scene.layout.viewport, canvas_.area()) == canvas_.area();
        ++encoder_.counts.drawCalls;
        encoder_.stores.textures.canvasChanged(encoder_.commands, canvas);
    }

    int samplesOf(const draw::Section& section, const Target& target) const {
        const draw::View& view = frame_.views[section.view];
        if (isPosted(section) && view.setup.post->options.msaa)
            return encoder_.stores.device->info().sampleCount(*view.setup.post->options.msaa);
        return view.canvas ? target.samples() : windowSamples_;
    }

    void drawPosted(uint32_t index, Target& target, Scene& scene, bool starts) {
        const draw::Section& section = frame_.sections[index];
        const draw::View& view = scene.view;
        std::optional<PostLayer>& layer = view.canvas ? canvasLayer_ : windowLayer_;
        const Rect shown = intersection(scene.placed.viewport, target.area());
        if (!layer) {
            const bool hidden = shown.width == 0 || shown.height == 0 || (index == 0 && backdrops_.hideMain);
            if (hidden || (!starts && !hasShapes(frame_, index))) return;
            std::optional<Color> clear = starts ? view.clear : std::nullopt;
            if (!clear && starts && !view.canvas && backdrops_.untouched[section.view]) clear = background();
            layer.emplace(encoder_, index, scene, samplesOf(section, target), clear);
            // The sky will fill whatever the solids leave.
            if (starts && showsSky(view) && scene.shown == layer->target.area()) layer->target.background.reset();
            if (section.view == 0) layer->target.depthOwner = mainDepthOwner_;
        }
        scene.uniforms.isCanvas = layer->isTranslucent();
        if (view.setup.post->options.hdr) scene.flags |= draw::viewFloatTarget;
        if (view.setup.lighting.physical) scene.flags |= draw::viewFloatTarget | draw::viewLinearTarget;
        if (layer->isOverlaid()) scene.flags |= draw::viewOverlaid;
        drawScene(index, layer->target, scene, starts);
        playInterlude(section, layer->target, scene);
        if (index != layer->lastSection()) return;
        layer->prepare(passes_, scene);
        begin(target);
        if (section.view != 0) passes_.drawBars(scene.placed);
        if (layer->isOverlaid()) tintBeneath(*layer, target);
        layer->show(passes_, target, scene);
        if (section.view == 0) mainDepthOwner_ = layer->target.depthOwner;
        layer.reset();
    }

    // A layer holds nothing of what it will be laid over, so the shapes that tint are also drawn on that. The view's
    // other shapes are drawn with no colour, to hide and mask them as they do in the layer.
    void tintBeneath(const PostLayer& layer, Target& target) {
        const auto sections = std::span(frame_.sections).first(layer.lastSection() + 1);
        const uint32_t view = sections.back().view;
        const auto inView = [&](const draw::Section& section) { return section.view == view && !section.overlay; };
        if (std::ranges::none_of(sections.subspan(layer.firstSection()),
                                 [&](const draw::Section& section) { return inView(section) && hasTints(section); }))
            return;
        Scene scene(frame_, sections.back(), target.size(), target.samples(), true);
        if (target.canvas && holdsFloats(target.canvas->format)) scene.flags |= draw::viewFloatTarget;
        if (mapsOwner_ != view) scene.flags &= ~draw::viewShadows;
        encoder_.bindScene(scene, mapsOwner_ == view ? maps_ : SceneMaps());
        if (target.depth) passes_.clearDepth(scene.layout.viewport, 0);
        target.depthOwner = view;
        for (uint32_t index = 0; index < sections.size(); ++index)
            if (inView(sections[index]))
                drawBatches(encoder_, passes_, target, scene, sections[index], false,
                            index < layer.firstSection() ? Shown::None : Shown::Tints);
    }

    // Clearing all of a canvas as its pass begins spares the GPU from loading what it held.
    void startPicture(Target& target, const Scene& scene) {
        const draw::View& view = scene.view;
        const bool replaces = view.clear && target.canvas && view.otherCanvases.empty() &&
                              scene.layout.picture == target.area() && scene.layout.viewport == target.area();
        if (replaces) {
            target.background = clearValueOf(*view.clear, true, holdsFloats(target.canvas->format));
            target.colorKept = false;
        }
        begin(target);
        if (replaces) return;
        passes_.drawBars(scene.layout);
        if (view.clear) passes_.clearColor(scene.layout.picture, *view.clear);
    }

    void drawMaps(const Scene& scene, bool occlusion) {
        passes_.end();
        maps_ = {};
        const bool sun = scene.flags & draw::viewShadows, lamps = scene.lampFlags & draw::viewLampShadows;
        if (sun || lamps) encoder_.enter(Stage::Shadows);
        if (sun) maps_.sunShadows = drawSunShadows(encoder_, scene);
        if (lamps) maps_.lampShadows = drawLampShadows(encoder_, scene);
        if (occlusion) {
            encoder_.enter(Stage::Occlusion);
            maps_.occlusion = drawOcclusion(encoder_, scene);
        }
        mapsOwner_ = scene.viewIndex;
        boundWithMaps_.reset();
    }

    // Interrupts the pass on the target.
    void drawOcclusionFrom(Target& target, const Scene& scene) {
        passes_.end();
        const Stage stage = encoder_.enter(Stage::Occlusion);
        maps_.occlusion = drawOcclusion(encoder_, scene, target.depth);
        encoder_.enter(stage);
        begin(target);
    }

    void drawScene(uint32_t index, Target& target, Scene& scene, bool starts) {
        const draw::Section& section = frame_.sections[index];
        const draw::View& view = scene.view;
        const bool solids = section.endBatch > section.firstBatch;
        const bool sky = (starts || index == 0) && showsSky(view), effects = endsWithEffects(frame_, index);
        const bool draws = (solids || sky || effects) && scene.shown.width > 0 && scene.shown.height > 0;
        constexpr uint32_t mapped = draw::viewShadows | draw::viewLampShadows | draw::viewOcclusion;
        const bool maps = draws && solids && (scene.flags | scene.lampFlags) & mapped;
        const bool mapsAreDue = maps && mapsOwner_ != section.view;
        const bool occlusionIsDue = mapsAreDue && scene.flags & draw::viewOcclusion;
        const auto first = target.depth ? solidsForDepthFirst(frame_, scene, section) : std::vector<BatchStart>();
        // Only a target with a G-buffer is sure to have a depth that can be read.
        const bool sharesDepth = occlusionIsDue && !target.gBuffer.empty() && holdsAllOccluders(frame_, scene, first);
        if (mapsAreDue) drawMaps(scene, occlusionIsDue && !sharesDepth);
        const Stage stage = view.canvas ? Stage::Canvases : section.overlay ? Stage::Overlay : Stage::Scene;
        if (starts && !isPosted(section) && (view.clear || scene.layout.picture != scene.layout.viewport)) {
            encoder_.enter(stage);
            startPicture(target, scene);
        }
        if (!draws) return;

        encoder_.enter(stage);
        begin(target);
        if (section.view != 0 && !view.canvas) insets_.push_back(scene.placed.viewport);
        if (target.depth) takeDepth(target, scene);
        if (!first.empty()) {
            drawDepthFirst(encoder_, scene, first);
            boundWithMaps_.reset();
        }
        if (sharesDepth) drawOcclusionFrom(target, scene);
        if (std::exchange(boundWithMaps_, maps) != maps) encoder_.bindScene(scene, maps ? maps_ : SceneMaps());
        drawBatches(encoder_, passes_, target, scene, section, sky);
        if (!effects) return;
        boundWithMaps_.reset();
        const int callsBefore = encoder_.counts.drawCalls;
        encoder_.enter(Stage::Effects);
        drawEffects(encoder_, passes_, target, scene);
        encoder_.stores.profiler.drewEffects(encoder_.counts.drawCalls - callsBefore);
    }

    // The main view may go on after others, and keeps its depth wherever they did not draw.
    void takeDepth(Target& target, const Scene& scene) {
        if (scene.viewIndex == 0) {
            for (const Rect& inset : std::exchange(insets_, {})) passes_.clearDepth(drawnRectOf(scene, inset), 0);
        } else if (target.depthOwner != noView && target.depthOwner != scene.viewIndex) {
            passes_.clearDepth(scene.layout.viewport, 0);
        }
        target.depthOwner = scene.viewIndex;
    }

    Encoder& encoder_;
    const draw::Frame& frame_;
    Passes passes_;
    int windowSamples_;
    Target window_, canvas_;
    std::vector<uint32_t> waiting_;      // sections of the window
    std::optional<Scene> scene_;         // of the last section that was drawn
    std::optional<bool> boundWithMaps_;  // nothing unless that scene is bound
    Backdrops backdrops_;
    std::optional<PostLayer> windowLayer_, canvasLayer_;
    uint32_t mainDepthOwner_ = noView;  // as the main view's last layer left it
    bool depthChanged_ = false;         // by the current view, in its depth canvas
    SceneMaps maps_;
    uint32_t mapsOwner_ = noView;
    std::vector<Rect> insets_;  // where other views have replaced the depth of the main one
};

}  // namespace

void drawSections(Encoder& encoder, const gfx::Texture& window, int windowSamples) {
    ColorPasses(encoder, window, windowSamples).run();
}

}  // namespace corsac::render
