#include "post/post_pass.hpp"

#include "frame/linear.hpp"
#include "frame/physical.hpp"
#include "passes/look_pass.hpp"
#include "post/bloom.hpp"
#include "post/distortion_pass.hpp"
#include "post/enlarge.hpp"

#include <algorithm>

namespace corsac::render {

using std::uint32_t;

namespace {

enum Input : std::uint8_t { SceneInput, GlowInput, CurvesInput, LatticeInput, DistortionInput };

double areaOf(const Rect& rect) { return rect.width * rect.height; }

Float4 backgroundOf(const draw::View& view, const Color& color) {
    if (!draw::hasLinearLayer(view)) return clearValueOf(color, view.canvas);
    const Color shown{std::clamp(color.r, 0.0, 1.0), std::clamp(color.g, 0.0, 1.0), std::clamp(color.b, 0.0, 1.0),
                      color.a};
    return clearValueOf(draw::keepsColors(view) ? draw::lightShownAs(shown) : draw::toLinear(shown), view.canvas, true);
}

// A pixel's position has to follow from its depth. A game's own matrix may have no inverse, and curvature bends only
// the corners of a triangle.
bool suitsDeferredShading(const draw::View& view) {
    return draw::hasLinearLayer(view) && view.setup.lens == draw::Lens::Camera && view.setup.curvature == 0;
}

// A layer lasts until anything else is drawn on its target.
uint32_t lastSectionOf(const draw::Frame& frame, uint32_t first) {
    const uint32_t view = frame.sections[first].view;
    uint32_t last = first;
    for (uint32_t index = first + 1; index < frame.sections.size(); ++index) {
        const draw::Section& section = frame.sections[index];
        if (section.view == view && !section.overlay)
            last = index;
        else if (view != 0 || !frame.views[section.view].canvas)
            break;
    }
    return last;
}

}  // namespace

bool hasShapes(const draw::Frame& frame, uint32_t section) {
    const draw::Section& which = frame.sections[section];
    return !frame.batchesOf(which).empty() || which.interlude >= 0 || endsWithEffects(frame, section);
}

Backdrops::Backdrops(const draw::Frame& frame, Size windowPixels) : untouched(frame.views.size()) {
    const Rect window{0, 0, double(windowPixels.width), double(windowPixels.height)};
    std::vector<Rect> taken;
    double hidden = 0;
    uint32_t latest = 0;
    for (uint32_t index = 0; index < frame.sections.size(); ++index) {
        const draw::Section& section = frame.sections[index];
        if (section.view == 0 && hasShapes(frame, index)) break;
        const draw::View& view = frame.views[section.view];
        if (section.view <= latest || view.canvas) continue;
        latest = section.view;
        const Rect viewport = draw::layoutOf(view, {frame.window.units, windowPixels}, true).viewport;
        const bool overSky = showsSky(frame.views[0]) && !showsSky(view) && !view.clear;
        untouched[latest] = !overSky && std::ranges::none_of(taken, [&](const Rect& other) {
            return areaOf(intersection(viewport, other)) > 0;
        });
        if (untouched[latest] && (view.setup.post || view.clear)) hidden += areaOf(intersection(viewport, window));
        taken.push_back(viewport);
    }
    hideMain = hidden == areaOf(window);
}

PostLayer::PostLayer(Encoder& encoder, uint32_t first, const Scene& scene, int samples,
                     const std::optional<Color>& background)
    : encoder_(encoder), view_(scene.view), post_(*view_.setup.post), picture_(scene.placed.picture), first_(first),
      last_(lastSectionOf(encoder.frame, first)), blends_(!background), translucent_(!background || view_.canvas),
      grade_(post_, draw::hasLinearLayer(view_)) {
    const Role role = scene.viewIndex == 0 ? MainSceneRole : view_.canvas ? CanvasSceneRole : WindowSceneRole;
    const gfx::Format format = post_.options.hdr || draw::hasLinearLayer(view_) ? floatFormat : byteFormat;
    const bool defers = samples == 1 && suitsDeferredShading(view_);
    const auto [width, height] = scene.pixels;
    target = {.image = encoder.stores.images.get(
                  {.width = width, .height = height, .format = format, .target = true, .storage = defers}, role),
              .background = background ? backgroundOf(view_, *background) : Float4{}};
    target.addSamples(encoder.stores, samples, role, draw::hasLinearLayer(view_));
    // All the layers of the main view share one depth buffer.
    const std::span<const draw::Section> sections = encoder.frame.sections;
    target.addDepth(
        encoder, scene.viewIndex == 0 ? sections : sections.subspan(first, last_ + 1 - first),
        [&](const draw::Section& section) { return section.view == scene.viewIndex && !section.overlay; }, role,
        defers);
    if (defers) target.addGBuffer(encoder.stores);
}

void PostLayer::gatherInputs(Passes& passes, const Scene& scene) {
    const Post& options = post_.options;
    images_[SceneInput] = target.image;
    if (target.multisampled && draw::hasLinearLayer(view_)) {
        encoder_.enter(Stage::Resolve);
        images_[SceneInput] = drawToImage(
            encoder_, passes, target.size(), floatFormat, GradedRole,
            {"resolve_light.frag", uint32_t(target.samples()), bytesOf(Float4{}), std::span(&target.multisampled, 1)});
    }
    if (options.distortion > 0 && !encoder_.frame.distortions[scene.viewIndex].items().empty()) {
        encoder_.enter(Stage::Distortion);
        images_[DistortionInput] = drawDistortions(encoder_, passes, target, scene);
    }
    if (images_[DistortionInput]) grade_.uses |= draw::postDistortion;
    if (options.bloom) {
        encoder_.enter(Stage::Bloom);
        Stores& stores = encoder_.stores;
        const BloomTools tools{.commands = encoder_.commands,
                               .stream = stores.stream,
                               .images = stores.images,
                               .blurRole = BlurRole,
                               .glowRole = GlowRole,
                               .halve = stores.programs->named({}, "bloom_halve.comp"),
                               .gather = stores.programs->named({}, "bloom_gather.comp"),
                               .calls = encoder_.counts.drawCalls};
        images_[GlowInput] = computeGlow(tools, images_[SceneInput], *options.bloom, draw::hasLinearLayer(view_));
    }
    encoder_.enter(Stage::Post);
    if (post_.table) {
        const auto& [curves, lattice] = encoder_.stores.luts.get(encoder_.commands, post_.table);
        images_[CurvesInput] = curves;
        images_[LatticeInput] = lattice;
    }
}

void PostLayer::prepare(Passes& passes, const Scene& scene) {
    if (!target.colorKept) passes.begin(target);
    passes.end();
    gatherInputs(passes, scene);
    // Edges are smoothed as they will be seen, unless that would make colours that are not in the palette.
    const bool smoothsFirst = post_.options.antialias && !post_.options.palette.empty();
    const bool smoothsLast = post_.options.antialias && !smoothsFirst;
    if (smoothsFirst)
        images_[SceneInput] =
            drawToImage(encoder_, passes, target.size(), target.image.format(), SmoothedRole, shader("antialias.frag"));
    const bool grades = grade_.uses != 0, nearest = post_.options.filter == Filter::Nearest;
    if (grades && translucent_) grade_.uses |= draw::postTranslucent;

    // Grading works at the smaller of the two sizes: that is less work, and dithering has to be in the larger pixels.
    const Size size{std::min(target.size().width, int(picture_.width)),
                    std::min(target.size().height, int(picture_.height))};
    const bool reduces = size != target.size(), enlarges = size != Size{int(picture_.width), int(picture_.height)};
    if (!reduces && (nearest || !images_[DistortionInput])) grade_.uses |= draw::postNearest;
    const bool endsHere = !enlarges && view_.postShading < 0;
    // Where there is much to work out for each pixel, a compute shader and a copy are quicker than a fragment shader.
    const bool computes = smoothsLast || (grade_.uses & draw::postFloat && !encoder_.stores.device->info().software);
    if (endsHere && !computes) return;
    if ((grades || reduces) && !computes)
        images_ = {drawToImage(encoder_, passes, size, byteFormat, GradedRole, shader("grade.frag"))};
    else if (grades || reduces)
        images_ = {computeToImage(encoder_, size, GradedRole, shader("grade.comp"))};
    grade_.uses = nearest ? draw::postNearest : 0;
    if (smoothsLast) images_ = {computeToImage(encoder_, size, SmoothedRole, shader("antialias.comp"))};
    isFinished_ = endsHere;
}

void PostLayer::show(Passes& passes, const Target& destination, Scene& scene) {
    const ScreenShader last = shader(isFinished_ ? "copy.frag" : "grade.frag");
    const int rows = images_[SceneInput].size().height;
    if (view_.postShading < 0 && !blends_ && grade_.uses == draw::postNearest &&
        paysToRepeatRows(*encoder_.stores.device, destination, picture_, rows))
        return drawRepeatingRows(encoder_, passes, destination.image, picture_, rows, last);
    const Screen screen{picture_, intersection(picture_, destination.area()), blends_};
    if (view_.postShading < 0) return drawScreen(encoder_, screen, last);
    encoder_.bindScene(scene);
    drawScreen(encoder_, screen, encoder_.frame.shadings[view_.postShading], images_[SceneInput],
               (grade_.uses & draw::postNearest ? draw::useNearest | draw::useNearestPicture : 0) |
                   (translucent_ ? draw::useAlpha : 0));
}

}  // namespace corsac::render
