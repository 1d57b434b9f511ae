// The thin part that draws: it turns ranges into the frame's records.

#include "frame/optics.hpp"
#include "recorder/recorder.hpp"
#include "terrain/checks.hpp"
#include "terrain/materials.hpp"
#include "terrain/queries.hpp"
#include "terrain/terrain_impl.hpp"

namespace corsac::terrain {

namespace {

// The shaders' patterns repeat after these, which keeps their numbers small.
constexpr int patternBlocks = 4096;
constexpr double patternSeconds = 2048 * pi;
constexpr double nearGroups = 160;  // in blocks

const Camera& cameraOf(const char* call, const draw::Context& context) {
    const draw::View& view = context.view();
    if (view.setup.lens != draw::Lens::Camera) fail("{}: the view has no camera; call draw:setCamera first", call);
    const Vec3& eye = view.setup.camera.position;
    requirePlace(fmt::format("{}: the camera", call), eye.x, eye.y, eye.z);
    return view.setup.camera;
}

double shadowReachOf(const draw::SceneLighting& lighting) {
    if (lighting.caster < 0) return 0;
    return 2 * std::max(lighting.shadows.distance, lighting.secondCaster < 0 ? 0 : lighting.secondShadows.distance);
}

std::array<float, 3> floatsOf(const Vec3& color) { return {float(color.x), float(color.y), float(color.z)}; }

draw::PaintRef addPaint(const Terrain::Impl& terrain, draw::Context& context) {
    if (!terrain.texture) return {};
    const draw::Image& image = context.requireDrawable("terrain:draw", terrain.texture->data().get());
    if (context.view().drawsInto(*image.surface->storage))
        fail("terrain:draw: its texture is the canvas that it is drawn into; draw it into another");
    draw::PaintRef paint = context.paint("terrain:draw", image);
    paint.uses &= draw::useTexture | draw::useOwnTexture;
    return paint;
}

draw::Part partOf(const Range& range, draw::Storage* own) {
    const std::shared_ptr<draw::Geometry>& geometry = range.group->mesh->geometry;
    draw::Part part{.geometry = geometry,
                    .firstIndex = range.first,
                    .indexCount = range.count,
                    .own = own,
                    .bounds = geometry->bounds};
    if (range.kind == Range::Kind::Seam) {
        const float top = part.bounds.center[1] + part.bounds.extent[1];
        part.bounds.extent[1] = (top - float(minHeight)) / 2;
        part.bounds.center[1] = top - part.bounds.extent[1];
    }
    return part;
}

// The ranges of one kind, as one batch.
void record(const Terrain::Impl& terrain, std::span<const Range> ranges, Range::Kind kind, const draw::PaintRef& paint,
            draw::Batcher& batcher) {
    const auto isOfKind = [&](const Range& range) {
        return kind == (range.kind == Range::Kind::Seam ? Range::Kind::Solid : range.kind);
    };
    const auto material = materialOf(kind,
                                     {floatsOf(terrain.waterColor),
                                      float(std::fmod(terrain.time, patternSeconds)),
                                      floatsOf(terrain.shallowColor),
                                      {float(terrain.wind.x), float(terrain.wind.y)},
                                      {terrain.tiles.width, terrain.tiles.height}},
                                     paint.uses, terrain.reflections);
    const auto firstPart = static_cast<uint>(batcher.frame().parts.size());
    for (const Range& range : ranges)
        if (isOfKind(range)) batcher.addPart(partOf(range, paint.own));

    uint part = firstPart;
    draw::Placed* placed = batcher.addBatch(material, batcher.frame().parts.size() - firstPart, &terrain);
    for (const Range& range : ranges) {
        if (!isOfKind(range)) continue;
        const Key& key = range.group->key;
        const int x = key.x * key.side(), z = key.z * key.side();
        placed++->set(draw::Affine3{}.axes, {double(x), 0, double(z)},
                      {.color = static_cast<uint>(floorMod(x, patternBlocks) | floorMod(z, patternBlocks) << 16),
                       .style = paint.index | (range.casts ? 0 : draw::styleCastsNone),
                       .part = part++,
                       .uses = *material->uses});
    }
}

}  // namespace

void Terrain::draw(Draw& draw) {
    constexpr const char* call = "terrain:draw";
    Impl& terrain = live(call);
    draw::Context& context = draw.recorder().context;
    draw::Batcher& batcher = context.batcher();
    context.requireFrame(call);
    context.ensureOpen();
    const Camera camera = cameraOf(call, context);
    if (context.view().inOverlay) fail("{}: the view is in its overlay; draw the terrain before beginOverlay", call);
    const draw::PaintRef paint = addPaint(terrain, context);
    if (terrain.radius) draw.setCurvature(terrain.radius);

    if (std::exchange(terrain.frame, batcher.frame().stamp) != batcher.frame().stamp) terrain.streamer.tick();
    const bool blocks = terrain.blocking.value_or(draw.headless());
    const Vec2 eye{camera.position.x, camera.position.z};
    terrain.streamer.focus(eye, blocks ? INFINITY : -1, true);
    if (!terrain.blocking && !blocks) terrain.streamer.fillHoles(eye);
    const draw::ViewSetup& setup = context.view().setup;
    listRanges(terrain.streamer.shown(),
               {.eye = camera.position,
                .radius = setup.curvature ? 0.5 / setup.curvature : 0,
                .shadowReach = shadowReachOf(setup.lighting),
                .detail = terrain.style.detail,
                .water = terrain.world.water,
                .parallel = camera.orthoHeight.has_value()},
               terrain.ranges);

    // A part with no instance is only uploaded, which spreads the uploads as evenly as the arrivals.
    for (auto& geometry : terrain.streamer.takeArrivals()) batcher.addPart({.geometry = std::move(geometry)});
    terrain.drawn = {.ranges = static_cast<int>(terrain.ranges.size())};
    for (const Range& range : terrain.ranges) {
        terrain.drawn.drawnGroups += range.kind == Range::Kind::Solid;
        terrain.drawn.triangles += static_cast<int>(range.count / 3);
    }
    // Leaves and grass come first. They are lit by the vertex, and hide much of the ground, whose pixels cost more.
    // Near hills in turn hide far leaves.
    const auto distant = std::stable_partition(terrain.ranges.begin(), terrain.ranges.end(), [](const Range& range) {
        return range.group->distance < nearGroups || range.kind == Range::Kind::Water;
    });
    const auto recordLand = [&](std::span<const Range> ranges) {
        record(terrain, ranges, Range::Kind::Details, {}, batcher);
        record(terrain, ranges, Range::Kind::Solid, paint, batcher);
    };
    recordLand({terrain.ranges.begin(), distant});
    if (distant != terrain.ranges.end()) recordLand({distant, terrain.ranges.end()});
    if (terrain.world.water) record(terrain, terrain.ranges, Range::Kind::Water, {}, batcher);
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
    return terrain::raycast(terrain.world, ray, distance, &terrain.solids);
}

}  // namespace corsac::terrain
