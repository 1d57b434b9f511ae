#include "passes/shadow_pass.hpp"

#include "passes/target.hpp"

namespace corsac::render {

namespace {

// The other blends only tint what lies behind.
bool castsShadows(draw::Blending blending) {
    return blending == draw::Blending::Over || blending == draw::Blending::Replace;
}

// Moves the near and far planes out of the way, since a caster may be at any distance towards the light.
draw::Matrix withoutEnds(draw::Matrix toClip) {
    for (std::size_t i = 2; i < toClip.size(); i += 4) toClip[i] /= 4096;
    toClip[14] += 0.5;
    return toClip;
}

std::uint32_t endBefore(const draw::Batch& batch, const draw::Mark& end) {
    return std::min(batch.end, batch.isQuads ? end.quads : end.instances);
}

BatchPass shadowPassOf(const Scene& scene, const draw::Matrix& culling) {
    return {.view = draw::viewPerspective,
            .culling = {.toClip = culling, .origin = scene.optics.origin, .depthOnly = true, .cullsFaces = true}};
}

// Whether light is worked out only at points that the scene's camera sees. Fringes, and the leaves that a landscape's
// stages make, are lit where they are attached, and curvature bends only the corners of a triangle.
bool lightsOnlyWhatShows(const draw::Frame& frame, const Scene& scene) {
    const auto hasStages = [](const draw::Shading& shading) { return shading.material && shading.material->stages; };
    const auto hasFringes = [](const draw::Part& part) { return part.geometry->fringes.indexCount > 0; };
    const draw::ViewSetup& setup = scene.view.setup;
    return setup.lens == draw::Lens::Camera && setup.camera.near >= 0 && setup.curvature == 0 &&
           std::ranges::none_of(frame.shadings, hasStages) && std::ranges::none_of(frame.parts, hasFringes);
}

// The texels of a cascade's map that such points look up: those inside the edges of its prism of casters.
gfx::PixelRect texelsInSight(const draw::Cascade& cascade, int side) {
    const auto sides = std::span(cascade.casters).subspan(1);
    Vec2 low{1, 1}, high{-1, -1};
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const draw::HalfSpace &a = sides[i], &b = sides[(i + 1) % sides.size()];
        const double cosine = math::dot(a.normal, b.normal);
        const Vec3 edge = (a.normal * (cosine * b.offset - a.offset) + b.normal * (cosine * a.offset - b.offset)) /
                          (1 - cosine * cosine);
        const Vec2 at{valueAt(matrixRow(cascade.toClip, 0), edge), valueAt(matrixRow(cascade.toClip, 1), edge)};
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    // A wide line shows a little way from the points where it is lit.
    constexpr double margin = 0.02;
    const auto texel = [&](double at) { return int(std::clamp(at + 1, 0.0, 2.0) / 2 * side); };
    const int left = texel(low.x - margin), top = texel(low.y - margin);
    return {left, top, texel(high.x + margin) - left, texel(high.y + margin) - top};
}

gfx::Texture depthLayers(Encoder& encoder, int side, int layers, gfx::Format format, int role) {
    return encoder.stores.images.get({.width = side,
                                      .height = side,
                                      .format = format,
                                      .kind = gfx::TextureKind::Array,
                                      .layers = layers,
                                      .target = true},
                                     role);
}

}  // namespace

std::vector<const draw::Batch*> castersOf(const draw::Frame& frame, const Scene& scene) {
    std::vector<const draw::Batch*> casters;
    for (const draw::Section& section : frame.sections) {
        if (section.view != scene.viewIndex || section.overlay) continue;
        for (const draw::Batch& batch : frame.batchesOf(section))
            if (batch.state.masking != draw::Masking::Write && castsShadows(batch.state.blending))
                casters.push_back(&batch);
    }
    return casters;
}

gfx::Texture drawSunShadows(Encoder& encoder, const Scene& scene) {
    const ShadowOptions& options = scene.view.setup.lighting.shadows;
    const int layers = static_cast<int>(scene.cascades.size());
    gfx::Texture map = depthLayers(encoder, options.size, layers, gfx::Format::Depth32f, 0);
    const std::vector<const draw::Batch*> casters = castersOf(encoder.frame, scene);
    encoder.bindRecords(scene, encoder.stores.quads.quads());
    // A shadow map's depth runs from 0 (near) to 1, as ShadowOptions::bias expects.
    encoder.call.state = {.depthTest = gfx::Compare::LessEqual, .depthWrite = true};
    encoder.call.scissor.reset();
    // A map holds a sphere around its part of the view, and much of that is out of sight.
    const bool drawsPart = lightsOnlyWhatShows(encoder.frame, scene);
    for (int layer = 0; layer < layers; ++layer) {
        const draw::Cascade& cascade = scene.cascades[layer];
        BatchPass pass = shadowPassOf(scene, withoutEnds(cascade.toClip));
        pass.culling.within = cascade.casters;
        const int own = layer < options.cascades ? layer : layer - options.cascades;
        const draw::Mark& end = scene.view.casterEnds[std::min(own, options.cascades - 1)];
        encoder.commands.beginPass(
            {.depth = {.image = {map, layer}, .load = drawsPart ? gfx::Load::Discard : gfx::Load::Clear, .clear = 1}});
        if (drawsPart) {
            encoder.call.scissor = texelsInSight(cascade, options.size);
            encoder.commands.clearDepth(*encoder.call.scissor, 1);
        }
        encoder.call.push.set(toFloats(cascade.toClip));
        for (const draw::Batch* batch : casters) encoder.draw(pass, *batch, endBefore(*batch, end));
        encoder.commands.endPass();
    }
    encoder.call.scissor.reset();
    return map;
}

gfx::Texture drawLampShadows(Encoder& encoder, const Scene& scene) {
    LampAtlas& atlas = encoder.stores.lampAtlas;
    atlas.plan(scene.view, scene.optics, scene.layout.picture.height);
    if (atlas.faces().empty()) return {};
    gfx::Texture pages = depthLayers(encoder, atlas.pageSide(), atlas.pageCount(), atlas.format(), LampAtlasRole);

    const draw::Mark& end = scene.view.casterEnds[0];
    LampMasks& masks = encoder.stores.lampMasks;
    std::vector<std::pair<const draw::Batch*, std::uint32_t>> casters;  // with the lamps that reach each
    for (const draw::Batch* batch : castersOf(encoder.frame, scene))
        if (const std::uint32_t lamps =
                masks.add(encoder.frame, *batch, endBefore(*batch, end), scene.optics.origin, atlas.casters()))
            casters.emplace_back(batch, lamps);

    encoder.bindRecords(scene, encoder.stores.quads.quads());
    encoder.call.state = {.depthTest = gfx::Compare::GreaterEqual, .depthWrite = true};
    int page = -1;
    for (const LampAtlas::Face& face : atlas.faces()) {
        if (face.page != page) {
            if (std::exchange(page, face.page) >= 0) encoder.commands.endPass();
            encoder.commands.beginPass({.depth = {.image = {pages, page}, .load = gfx::Load::Clear}});
        }
        BatchPass pass = shadowPassOf(scene, face.culling);
        pass.culling.lampMasks = masks.masks();
        pass.culling.lampBit = 1U << face.caster;
        encoder.call.viewport = encoder.call.scissor = face.tile;
        encoder.call.push.set(toFloats(face.toMap));
        for (const auto& [batch, lamps] : casters)
            if (lamps & pass.culling.lampBit) encoder.draw(pass, *batch, endBefore(*batch, end));
    }
    encoder.commands.endPass();
    encoder.call.viewport = encoder.call.scissor = std::nullopt;
    return pages;
}

}  // namespace corsac::render
