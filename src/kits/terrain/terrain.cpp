#include "storage/file.hpp"
#include "terrain/checks.hpp"
#include "terrain/queries.hpp"
#include "terrain/save_format.hpp"
#include "terrain/terrain_impl.hpp"

namespace corsac::terrain {

namespace {

Vec2 checkedWind(const char* call, double x, double z) {
    requireWithin(call, "the wind's x", x, -4, 4);
    requireWithin(call, "the wind's z", z, -4, 4);
    return {x, z};
}

}  // namespace

Terrain::Impl::Impl(const Options& options)
    : land(std::make_shared<Land>(options)), world(land->world), style(land->style), streamer(land, options),
      radius(options.radius), blocking(options.blocking), reflections(options.reflections),
      waterColor(checkedColor("terrain.new", "waterColor", options.waterColor)),
      shallowColor(checkedColor("terrain.new", "shallowColor", options.shallowColor)), texture(options.texture),
      tiles(options.tiles), wind(checkedWind("terrain.new", options.wind.x, options.wind.y)) {
    if (radius != 0) requireWithin("terrain.new", "radius", radius, 16, 1e9);
    if (texture) draw::requireLive("terrain.new", texture->data().get());
}

Terrain::Terrain(const Options& options)
    : impl_(std::make_shared<std::unique_ptr<Impl>>(std::make_unique<Impl>(options))) {}

Terrain::Impl& Terrain::live(const char* call) const {
    if (!impl_ || !*impl_) fail("{}: the terrain was released; make it again, or release it later", call);
    return **impl_;
}

void Terrain::release() {
    if (impl_) impl_->reset();
}

void Terrain::update(double dt) {
    requireWithin("terrain:update", "dt", dt, 0, 1e9);
    live("terrain:update").time += dt;
}

void Terrain::setWind(double x, double z) { live("terrain:setWind").wind = checkedWind("terrain:setWind", x, z); }

double Terrain::preload(double x, double z) {
    Streamer& streamer = live("terrain:preload").streamer;
    requirePlace("terrain:preload", x, 0, z);
    streamer.tick();
    return streamer.focus({x, z}, -1, false);
}

void Terrain::wait(double x, double z, std::optional<double> distance) {
    Streamer& streamer = live("terrain:wait").streamer;
    requirePlace("terrain:wait", x, 0, z);
    if (distance) requireWithin("terrain:wait", "distance", *distance, 0, INFINITY);
    streamer.tick();
    streamer.focus({x, z}, distance.value_or(INFINITY), false);
}

Stats Terrain::stats() const {
    const Impl& impl = live("terrain:stats");
    Stats stats = impl.drawn;
    impl.streamer.addStats(stats);
    stats.editedBlocks = static_cast<int>(impl.world.edits().size());
    return stats;
}

std::vector<Span> Terrain::getBlock(int x, int z) const {
    const World& world = live("terrain:getBlock").world;
    requirePlace("terrain:getBlock", x, 0, z);
    std::vector<Span> spans;
    for (const Slab& slab : world.block(x, z)) {
        Span& span = spans.emplace_back(Span{.material = world.palette[slab.material].name});
        std::ranges::transform(slab.bottom, span.bottom.begin(), fromUnits);
        std::ranges::transform(slab.top, span.top.begin(), fromUnits);
    }
    return spans;
}

void Terrain::setBlock(int x, int z, std::span<const Span> spans) {
    constexpr const char* call = "terrain:setBlock";
    World& world = live(call).world;
    requirePlace(call, x, 0, z);
    if (spans.size() > maxSpans) fail("{}: there are {} spans; pass at most {}", call, spans.size(), maxSpans);
    const auto units = [](double height) {
        requireWithin(call, "a height", height, minHeight, maxHeight);
        return toUnits(height);
    };
    Block block;
    for (const Span& span : spans) {
        Slab& slab = block.emplace_back(Slab{.material = world.palette.find(call, span.material)});
        std::ranges::transform(span.bottom, slab.bottom.begin(), units);
        std::ranges::transform(span.top, slab.top.begin(), units);
        if (!isOrdered(block))
            fail("{}: span {} has its top under its bottom, or reaches into the one before; list them from the lowest "
                 "up, apart at every corner",
                 call, block.size());
    }
    tidy(block);
    world.set(x, z, std::move(block));
}

void Terrain::resetBlock(int x, int z) {
    requirePlace("terrain:resetBlock", x, 0, z);
    live("terrain:resetBlock").world.set(x, z, {});
}

void Terrain::dig(double x, double y, double z, double radius) {
    editBall("terrain:dig", live("terrain:dig").world, {x, y, z}, radius, {});
}

void Terrain::build(double x, double y, double z, double radius, std::string_view material) {
    constexpr const char* call = "terrain:build";
    World& world = live(call).world;
    editBall(call, world, {x, y, z}, radius, world.palette.find(call, material));
}

void Terrain::digBox(const Vec3& from, const Vec3& to) {
    editBox("terrain:digBox", live("terrain:digBox").world, from, to, {});
}

void Terrain::buildBox(const Vec3& from, const Vec3& to, std::string_view material) {
    constexpr const char* call = "terrain:buildBox";
    World& world = live(call).world;
    editBox(call, world, from, to, world.palette.find(call, material));
}

std::optional<double> Terrain::heightAt(double x, double z, double below) const {
    constexpr const char* call = "terrain:heightAt";
    requirePlace(call, x, 0, z);
    requireWithin(call, "below", below, -INFINITY, INFINITY);
    return terrain::heightAt(live(call).world, x, z, below);
}

std::optional<std::string> Terrain::materialAt(double x, double y, double z) const {
    const World& world = live("terrain:materialAt").world;
    requirePlace("terrain:materialAt", x, y, z);
    const std::optional<MaterialId> material = terrain::materialAt(world, {x, y, z});
    return material ? std::optional(world.palette[*material].name) : std::nullopt;
}

std::optional<double> Terrain::water() const { return live("terrain:water").world.water; }

std::optional<Hit> Terrain::raycast(const Vec3& origin, const Vec3& direction, double distance) const {
    constexpr const char* call = "terrain:raycast";
    requirePlace(call, origin.x, origin.y, origin.z);
    requireWithin(call, "the direction's length", math::length(direction), 1e-100, 1e100);
    requireWithin(call, "distance", distance, 0, maxTravel);
    return terrain::raycast(live(call).world, origin, math::normalized(direction), distance, &live(call).solids);
}

Movement Terrain::move(const Vec3& position, const Vec3& motion, const Body& body) const {
    constexpr const char* call = "terrain:move";
    requirePlace(call, position.x, position.y, position.z);
    requireWithin(call, "the motion's length", math::length(motion), 0, maxTravel);
    requireWithin(call, "radius", body.radius, 0.05, 8);
    requireWithin(call, "height", body.height, body.shape == BodyShape::Capsule ? 2 * body.radius : 0.1, 64);
    requireWithin(call, "step", body.step, 0, 64);
    requireWithin(call, "slope", body.slope, 0, 1.5);
    return terrain::move(live(call).world, position, motion, body, &live(call).solids);
}

void Terrain::save(const std::string& name) const {
    constexpr const char* call = "terrain:save";
    Impl& impl = live(call);
    const std::hash<std::string> hash;
    std::optional<std::size_t> written;
    const auto encode = [&] {
        std::string bytes = encodeEdits(impl.world);
        written = hash(bytes);
        return bytes;
    };
    const auto checkEarlier = [&](const std::string& bytes) {
        if (impl.fittingSaves[name] == hash(bytes)) return;
        SavedEdits earlier = decodeEdits(bytes);
        if (looksMisplaced(impl.world, earlier)) throw storage::Refused("it looks to be from other ground");
        try {
            editsFor(call, impl.world, std::move(earlier));
        } catch (const Error& error) {
            throw storage::Refused(error.message());
        }
    };
    storage::saveFile(call, name, storage::terrainExtension, encode, checkEarlier);
    if (written) impl.fittingSaves[name] = *written;
}

bool Terrain::load(const std::string& name, const LoadOptions& options) {
    constexpr const char* call = "terrain:load";
    Impl& impl = live(call);
    SavedEdits saved;
    std::size_t hash = 0;
    const auto decode = [&](const std::string& bytes) {
        saved = decodeEdits(bytes);
        hash = std::hash<std::string>()(bytes);
    };
    if (!storage::loadFile(call, name, storage::terrainExtension, decode)) return false;
    const bool isDoubtful = !options.otherGround && looksMisplaced(impl.world, saved);
    impl.world.replaceEdits(editsFor(fmt::format("{}: \"{}\"", call, name), impl.world, std::move(saved), options));
    if (isDoubtful)
        warn(fmt::format("{}: \"{}\": its edits do not meet the ground round them, so they may be from other ground; "
                         "make the terrain with the options and the generator that it had",
                         call, name));
    else if (!options.otherGround)
        impl.fittingSaves[name] = hash;
    return true;
}

void Terrain::clearEdits() { live("terrain:clearEdits").world.replaceEdits({}); }

}  // namespace corsac::terrain
