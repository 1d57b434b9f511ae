// The thin part that draws: it turns ranges into the frame's records.

#include "draw/optics.hpp"
#include "draw/recorder.hpp"
#include "terrain/checks.hpp"
#include "terrain/queries.hpp"
#include "terrain/terrain_impl.hpp"

namespace corsac::terrain {

namespace {

// The shaders' patterns repeat after these, which keeps their numbers small.
constexpr int patternBlocks = 4096;
constexpr double patternSeconds = 2048 * pi;

const Camera& cameraOf(const char* call, const draw::Context& context) {
    const draw::View& view = context.view();
    if (view.setup.lens != draw::Lens::Camera) fail("{}: the view has no camera; call draw:setCamera first", call);
    const Vec3& eye = view.setup.camera.position;
    requirePlace(fmt::format("{}: the camera", call), eye.x, eye.y, eye.z);
    return view.setup.camera;
}

std::array<float, 3> floatsOf(const Vec3& color) { return {float(color.x), float(color.y), float(color.z)}; }

// Two paints, as shaders/terrain.glsl reads them.
draw::PaintRef addPaints(const Terrain::Impl& terrain, draw::Context& context) {
    draw::Batcher& batcher = context.batcher();
    draw::Paint tiles;
    draw::PaintRef first;
    if (terrain.texture) {
        const draw::Image& image = context.requireDrawable("terrain:draw", terrain.texture->data().get());
        draw::Storage& storage = *image.surface->storage;
        if (context.view().drawsInto(storage))
            fail("terrain:draw: its texture is the canvas that it is drawn into; draw it into another");
        batcher.hold(image.surface->storage);
        tiles = draw::paintOf(image, storage, {}, false);
        first = {0, draw::useTexture | (storage.own ? draw::useOwnTexture : 0), storage.own ? &storage : nullptr};
    }
    tiles.shape = floatsOf(terrain.shallowColor);
    first.index = batcher.addPaint(tiles);
    batcher.addPaint(
        {.uv = {float(terrain.wind.x), float(terrain.wind.y), float(std::fmod(terrain.time, patternSeconds))},
         .region = {std::uint16_t(terrain.tiles.width), std::uint16_t(terrain.tiles.height)},
         .shape = floatsOf(terrain.waterColor)});
    return first;
}

void record(const Range& range, const draw::PaintRef& paint, const Terrain::Impl& terrain, draw::Batcher& batcher) {
    const Shown& group = *range.group;
    const bool solid = range.kind == Range::Kind::Solid || range.kind == Range::Kind::Seam;
    draw::Part part{.geometry = group.mesh->geometry,
                    .firstIndex = range.first,
                    .indexCount = range.count,
                    .own = solid ? paint.own : nullptr,
                    .bounds = group.mesh->geometry->bounds,
                    .closed = solid};
    if (range.kind == Range::Kind::Seam) {
        const float top = part.bounds.center[1] + part.bounds.extent[1];
        part.bounds.extent[1] = (top - float(minHeight)) / 2;
        part.bounds.center[1] = top - part.bounds.extent[1];
    }
    const draw::uint uses = solid ? paint.uses : range.kind == Range::Kind::Water ? draw::useBlending : draw::useCutout;
    const int x = group.key.x * group.key.side(), z = group.key.z * group.key.side();
    const draw::uint index = batcher.addPart(std::move(part));
    batcher.addInstances(1, &terrain, nullptr)
        ->set(draw::Affine3{}.axes, {double(x), 0, double(z)},
              {.color = static_cast<draw::uint>(floorMod(x, patternBlocks) | floorMod(z, patternBlocks) << 16),
               .style = paint.index | (range.casts ? 0 : draw::terrainCastsNone),
               .part = index,
               .uses = uses | draw::useTerrain});
}

}  // namespace

void Terrain::draw(Draw& draw) {
    constexpr const char* call = "terrain:draw";
    Impl& terrain = live(call);
    draw::Context& context = draw.recorder().context;
    draw::Batcher& batcher = context.batcher();
    context.ensureOpen();
    const Camera camera = cameraOf(call, context);
    if (context.view().inOverlay) fail("{}: the view is in its overlay; draw the terrain before beginOverlay", call);
    const draw::PaintRef paint = addPaints(terrain, context);
    if (terrain.radius) draw.setCurvature(terrain.radius);

    if (std::exchange(terrain.frame, batcher.frame().stamp) != batcher.frame().stamp) terrain.streamer.tick();
    const bool blocks = terrain.blocking.value_or(draw.headless());
    terrain.streamer.focus({camera.position.x, camera.position.z}, blocks ? INFINITY : -1, true);
    const draw::ViewSetup& setup = context.view().setup;
    listRanges(terrain.streamer.shown(),
               {.eye = camera.position,
                .radius = setup.curvature ? 0.5 / setup.curvature : 0,
                .shadowReach = setup.lighting.caster < 0 ? 0 : 2 * setup.lighting.shadows.distance,
                .detail = terrain.style.detail,
                .water = terrain.world.water,
                .parallel = camera.orthoHeight.has_value()},
               terrain.ranges);

    // A part with no instance is only uploaded, which spreads the uploads as evenly as the arrivals.
    for (auto& geometry : terrain.streamer.takeArrivals()) batcher.addPart({.geometry = std::move(geometry)});
    terrain.drawn = {.ranges = static_cast<int>(terrain.ranges.size())};
    for (const Range& range : terrain.ranges) {
        record(range, paint, terrain, batcher);
        terrain.drawn.drawnGroups += range.kind == Range::Kind::Solid;
        terrain.drawn.triangles += static_cast<int>(range.count / 3);
    }
}

std::optional<Hit> Terrain::pick(const Draw& draw, double x, double y, double distance) const {
    constexpr const char* call = "terrain:pick";
    const Impl& terrain = live(call);
    const draw::Context& context = draw.recorder().context;
    cameraOf(call, context);
    draw::requireUsable(call, "x y", x, y);
    requireWithin(call, "distance", distance, 0, maxTravel);
    // The terrain may not have been drawn in this view yet.
    draw::View view = context.view();
    if (terrain.radius) view.setup.curvature = 0.5 / terrain.radius;
    const Ray ray = draw::pickRay(view, context.target(), {x, y});
    requirePlace(call, ray.origin.x, ray.origin.y, ray.origin.z);
    return terrain::raycast(terrain.world, ray, distance);
}

}  // namespace corsac::terrain
