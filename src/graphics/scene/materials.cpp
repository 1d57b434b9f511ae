// Puts the values of materials into the frame's table of paints.

#include "base/fail.hpp"
#include "scene/recorder.hpp"

#include <algorithm>

namespace corsac::draw {

namespace {

// The map's own transform, and then the material's.
Paint placementOf(const SurfaceValues::Placement& placement, const UvRect& rect) {
    const auto [a, b, c, d, x, y] = placement.transform;
    const auto width = float(rect.u1 - rect.u0), height = float(rect.v1 - rect.v0);
    return {.uv = {a * width, b * height, c * width, d * height},
            .shape = {x * width + float(rect.u0), y * height + float(rect.v0), placement.secondUv ? 1.0F : 0}};
}

// The part of `outer` that `inner` names.
UvRect within(const UvRect& outer, const UvRect& inner) {
    const double width = outer.u1 - outer.u0, height = outer.v1 - outer.v0;
    return {outer.u0 + inner.u0 * width, outer.v0 + inner.v0 * height, outer.u0 + inner.u1 * width,
            outer.v0 + inner.v1 * height};
}

// Whether the sampler of a draw that has these `uses` can filter that paint of `image` by itself.
bool suitsSampler(const Paint& paint, const Image& image, uint uses) {
    constexpr uint bothAxes = paintRepeatU | paintRepeatV;
    const auto [left, top, right, bottom] = paint.region;
    return paint.info & paintOwn && !(paint.info & paintNearest) && !paint.bandRows &&
           right - left == image.surface->width && bottom - top == image.surface->height &&
           (paint.info & bothAxes) == (uses & useRepeats ? bothAxes : 0);
}

}  // namespace

const SurfaceValues* SceneRecorder::selectedValues(const char* call) const {
    const ShaderState& material = *context_.state().surface;
    if (!material.program)
        fail("{}: the material '{}' is selected, but was released; call clearMaterial or select another", call,
             material.path);
    return material.standard ? &material.standard->drawn : nullptr;
}

void SceneRecorder::addValues(const char* call, const SurfaceValues& material, bool uvOutside, bool emits,
                              SurfacePaint& made) {
    Batcher& batcher = context_.batcher();
    std::vector<Paint>& paints = batcher.frame().paints;
    const uint values = batcher.addPaint({.uv = {float(material.metallic), float(material.roughness),
                                                 float(material.normalScale), float(material.occlusionStrength)},
                                          .emission = float(material.emissiveStrength)});
    MaterialMaps bound;
    for (std::size_t i = emits ? 0 : 1; i < material.maps.size(); ++i) {
        const Image* map = material.maps[i];
        if (!map) continue;
        const SurfaceValues::Placement& placement = material.placements[i];
        const bool leaves = uvOutside || material.rect != UvRect{} || placement != SurfaceValues::Placement{};
        const PaintRef paint = context_.addPaint(call, *map, {}, leaves);
        batcher.addPaint(placementOf(placement, material.rect));
        paints[values].info |= 1U << i;
        if (i == 0) {
            made.paint.uses |= useEmissiveMap | (paint.uses & (useOwnTexture | useRepeats));
            made.ownEmissive = paint.own;
        } else {
            made.paint.uses |= useMaps;
            bound.textures[i - 1] = map->surface->storage;
            bound.infos[i - 1] = paints[paint.index].info;
        }
    }
    if (made.paint.uses & useMaps) made.maps = batcher.addMaps(bound);
}

const SurfacePaint& SceneRecorder::materialPaint(const char* call, const SurfaceValues& material, bool uvOutside,
                                                 bool isShape) {
    const Selection& selection = context_.state().texture;
    const bool takesTexture = isShape && !material.base && selection.image;
    const uint selected = takesTexture ? context_.selectedPaint(call, uvOutside).index : 0;
    SurfacePaint& cached = material.cache[uvOutside + 2 * isShape];
    if (context_.isCurrent(cached) && cached.selected == selected) return cached;

    context_.ensureOpen();
    Batcher& batcher = context_.batcher();
    SurfacePaint made{.selected = selected};
    const Image* image = takesTexture ? selection.image.get() : material.base;
    const UvRect rect = takesTexture && selection.rect ? within(*selection.rect, material.rect) : material.rect;
    made.paint = image ? context_.addPaint(call, *image, rect, uvOutside) : PaintRef{batcher.addPaint({})};
    const bool emits = material.emissive.r > 0 || material.emissive.g > 0 || material.emissive.b > 0;
    const bool hasValues = emits || material.metallic != 0 || float(material.roughness) != defaultRoughness ||
                           material.maps != decltype(material.maps){};
    if (hasValues) addValues(call, material, uvOutside, emits, made);

    const std::span<Paint> paints = std::span(batcher.frame().paints).subspan(made.paint.index);
    Paint& paint = paints[0];
    uint& uses = made.paint.uses;
    paint.shape = {float(material.emissive.r), float(material.emissive.g), float(material.emissive.b)};
    paint.info |= (emits ? paintEmissive : 0) | (hasValues ? paintMaterial : 0) | (material.unlit ? paintUnlit : 0);
    const SurfaceValues::Alpha alpha = isShape ? material.shapeAlpha() : material.alpha;
    if (alpha != SurfaceValues::Alpha::Blend) {
        paint.info |= paintSolid;
        uses &= ~useBlending;
    }
    // For where a model's part is drawn as a cut-out, as in a shadow map: clear texels hide nothing.
    if (alpha == SurfaceValues::Alpha::Blend && !isShape) paint.cutoff = UINT16_MAX / 64;
    if (alpha == SurfaceValues::Alpha::Mask) {
        const double cutoff = material.cutoff / std::max(material.color.a, 1e-9);
        paint.cutoff = static_cast<std::uint16_t>(std::clamp(cutoff, 0.0, 1.0) * 65535);
        uses |= useCutout;
    }
    uses |= useTexture | useMaterials;
    const uint emission = placeOfMap(paints, mapEmission);
    const auto isOwnPlace = [](const SurfaceValues::Placement& place) { return place != SurfaceValues::Placement{}; };
    const bool sharesUv =
        rect == material.rect && std::ranges::none_of(std::span(material.placements).first(3), isOwnPlace);
    if (!sharesUv || (image && !suitsSampler(paint, *image, uses)) ||
        (emission && !suitsSampler(paints[emission], *material.maps[0], uses)))
        uses |= useFullFilter;
    made.stamp = context_.state().paintStamp;
    return cached = made;
}

Placed::Appearance SceneRecorder::appearanceWith(const char* call, const SurfaceValues& material,
                                                 const std::shared_ptr<Geometry>& geometry, uint first, uint count,
                                                 uint uses) {
    const SurfacePaint& made = materialPaint(call, material, geometry->uvOutside, true);
    const State& state = context_.state();
    const bool blends = material.shapeAlpha() == SurfaceValues::Alpha::Blend;
    const auto [r, g, b, a] = material.color;
    return {multiplyColors(context_.color(), packColor(r, g, b, blends ? a : 1)),
            made.paint.index | state.blendStyle | (material.doubleSided ? styleTwoSided : 0),
            context_.batcher().partFor(geometry, first, count, made.paint.own, made.ownEmissive, made.maps),
            state.blendUses | made.paint.uses | (blends ? uses : uses & ~useBlending)};
}

}  // namespace corsac::draw
