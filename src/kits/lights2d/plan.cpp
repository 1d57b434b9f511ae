#include "lights2d/plan.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"

#include <corsac/vector.hpp>

#include <algorithm>
#include <atomic>
#include <numeric>

namespace corsac::lights2d {

namespace {

constexpr std::size_t maxListed = 1 << 23;
// Pairs of a texel and an edge. Far more would stall a slow GPU until its driver gave up.
constexpr std::uint64_t maxEdgeTests = 20'000'000'000;
constexpr std::size_t lightsInRun = 16;

// They are not of equal angles, which would take an arc tangent.
uint sectorOf(Vec2 way) {
    const double quarters = way.x / (std::fabs(way.x) + std::fabs(way.y));
    return uint((way.y < 0 ? 3 + quarters : 1 - quarters) * sectorCount / 4) % sectorCount;
}

// Of an edge that counts from the light.
double distanceTo(const Edge& edge) {
    const Vec2 run = edge.b - edge.a;
    const Vec2 nearest =
        edge.a + run * std::clamp(-math::dot(edge.a, run) / std::max(math::dot(run, run), 1e-300), 0.0, 1.0);
    return std::sqrt(math::dot(nearest, nearest));
}

// Its ends may be so far away that floats would lose the part that matters.
Edge shortened(const Edge& edge, double reach) {
    if (std::max(math::dot(edge.a, edge.a), math::dot(edge.b, edge.b)) < 16 * reach * reach) return edge;
    const Vec2 run = edge.b - edge.a;
    const double middle = -math::dot(edge.a, run) / math::dot(run, run),
                 half = 2 * reach / std::sqrt(math::dot(run, run));
    return {middle - half > 0 ? edge.a + run * (middle - half) : edge.a,
            middle + half < 1 ? edge.a + run * (middle + half) : edge.b};
}

std::array<float, 2> floatsOf(Vec2 point) { return {float(point.x), float(point.y)}; }

// What all the runs of lights add up to.
struct Load {
    bool isTooMuch() const { return listed > maxListed || edgeTests > maxEdgeTests; }

    std::atomic<std::uint64_t> listed = 0, edgeTests = 0;
};

// Plans a run of lights.
class Planner {
public:
    // The plan counts in texels from the view's middle, so floats are enough in a world of any size and scale.
    Planner(const draw::Affine2& fromTexels, Size size)
        : toTexels_(fromTexels.inverse()), middle_(fromTexels.apply(size.width / 2.0, size.height / 2.0)),
          unit_(std::max(math::length(fromTexels.across), math::length(fromTexels.up))),
          across_(fromTexels.across / unit_), down_(fromTexels.up / unit_),
          corner_((fromTexels.offset - middle_) / unit_),
          tilesAcross_((size.width + int(tileSide) - 1) / int(tileSide)),
          tilesDown_((size.height + int(tileSide) - 1) / int(tileSide)) {
        plan.push = {floatsOf(across_), floatsOf(down_), floatsOf(corner_), {uint(size.width), uint(size.height)}, {},
                     uint(tilesAcross_)};
    }

    // Gives how many tiles it reaches.
    std::size_t addToTiles(const Light& light) {
        const Vec2 center = toTexels_.apply(light.position.x, light.position.y) / tileSide;
        const Vec2 reach =
            Vec2{std::hypot(toTexels_.across.x, toTexels_.up.x), std::hypot(toTexels_.across.y, toTexels_.up.y)} *
            (light.radius / tileSide);
        const auto tile = [](double at, int count) { return int(std::clamp(std::floor(at), 0.0, double(count))); };
        const int left = tile(center.x - reach.x, tilesAcross_), right = tile(center.x + reach.x + 1, tilesAcross_);
        const int top = tile(center.y - reach.y, tilesDown_), bottom = tile(center.y + reach.y + 1, tilesDown_);
        const double radius = light.radius / unit_ +
                              tileSide / 2.0 * std::max(math::length(across_ + down_), math::length(across_ - down_));
        const Vec2 start = corner_ - (light.position - middle_) / unit_;
        const std::size_t before = pairs_.size();
        for (int y = top; y < bottom; ++y)
            for (int x = left; x < right; ++x)
                if (const Vec2 way = start + (across_ * (x + 0.5) + down_ * (y + 0.5)) * tileSide;
                    math::dot(way, way) < radius * radius)
                    pairs_.emplace_back(uint(y * tilesAcross_ + x), uint(plan.lights.size()));
        return pairs_.size() - before;
    }

    void addLight(const Light& light, std::span<const Edge> edges, std::size_t tiles, Load& load) {
        near_.clear();
        const double radius = light.radius / unit_;
        const double perUnit = 1 / unit_;
        double size = light.size / unit_;
        for (const Edge& given : edges) {
            const Edge edge{(given.a - light.position) * perUnit, (given.b - light.position) * perUnit};
            if (const double distance = distanceTo(edge); distance < radius) {
                near_.push_back({shortened(edge, radius), distance});
                // A source that reached into a wall would light all of its inside.
                size = std::min(size, distance);
            }
        }
        size = std::max(size, 0.01);
        const auto& [r, g, b, a] = light.color;
        Plan::PackedLight& packed =
            plan.lights.emplace_back(Plan::PackedLight{floatsOf((light.position - middle_) / unit_),
                                                       float(radius),
                                                       float(size),
                                                       {float(r), float(g), float(b)},
                                                       float(std::max(light.depth / unit_, 0.01)),
                                                       floatsOf(light.direction),
                                                       float(light.outerCosine),
                                                       float(light.innerCosine)});
        const std::size_t before = plan.entries.size();
        if (!near_.empty()) packed.firstSector = addSectors(size);
        const std::uint64_t entries = plan.entries.size() - before;
        load.listed += tiles + entries;
        load.edgeTests += entries * tiles * tileSide * tileSide / sectorCount;
    }

    void reserveFor(std::span<const Planner> runs) {
        std::size_t pairs = 0, entries = 0, edges = 0;
        for (const Planner& run : runs)
            pairs += run.pairs_.size(), entries += run.plan.entries.size(), edges += run.plan.edges.size();
        pairs_.reserve(pairs), plan.entries.reserve(entries), plan.edges.reserve(edges);
    }

    void append(const Planner& later) {
        for (const auto& [tile, light] : later.pairs_) pairs_.emplace_back(tile, light + uint(plan.lights.size()));
        for (Plan::PackedLight light : later.plan.lights) {
            if (light.firstSector != UINT32_MAX) light.firstSector += uint(plan.sectors.size());
            light.firstEntry = uint(plan.entries.size()), light.firstEdge = uint(plan.edges.size());
            plan.lights.push_back(light);
        }
        plan.sectors.insert(plan.sectors.end(), later.plan.sectors.begin(), later.plan.sectors.end());
        plan.entries.insert(plan.entries.end(), later.plan.entries.begin(), later.plan.entries.end());
        plan.edges.insert(plan.edges.end(), later.plan.edges.begin(), later.plan.edges.end());
    }

    void listTiles() {
        const uint count = tilesAcross_ * tilesDown_;
        plan.tiles.resize(count + 1 + pairs_.size());
        plan.tiles[0] = count + 1;
        for (const auto& [tile, light] : pairs_) ++plan.tiles[tile + 1];
        std::partial_sum(plan.tiles.begin(), plan.tiles.begin() + count + 1, plan.tiles.begin());
        std::vector<uint> ends(plan.tiles.begin(), plan.tiles.begin() + count);
        for (const auto& [tile, light] : pairs_) plan.tiles[ends[tile]++] = light;
    }

    Plan plan;

private:
    struct Near {
        Edge edge;
        double distance;
        uint firstSector = 0, sectors = sectorCount;
    };

    // An edge can shade the directions between its ends, and on both sides as much more as the source looks wide from
    // it.
    static void findSectors(Near& found, double size) {
        const double sine = size / found.distance + 1e-3;
        if (!(sine < 0.9)) return;
        const double cosine = std::sqrt(1 - sine * sine);
        auto [a, b] = found.edge;
        if (math::cross(a, b) < 0) std::swap(a, b);
        found.firstSector = sectorOf(a * cosine - math::perpendicular(a) * sine);
        found.sectors = (sectorOf(b * cosine + math::perpendicular(b) * sine) - found.firstSector) % sectorCount + 1;
    }

    uint addSectors(double size) {
        std::ranges::sort(near_, {}, &Near::distance);
        std::array<uint, sectorCount + 1> starts{uint(plan.entries.size())};
        for (Near& found : near_) {
            findSectors(found, size);
            for (uint i = 0; i < found.sectors; ++i) ++starts[(found.firstSector + i) % sectorCount + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        plan.sectors.insert(plan.sectors.end(), starts.begin(), starts.end());
        plan.entries.resize(starts.back());
        for (const Near& found : near_) {
            const Plan::Entry entry{uint(plan.edges.size()), float(found.distance)};
            const auto& [a, b] = found.edge;
            plan.edges.push_back({float(a.x), float(a.y), float(b.x), float(b.y)});
            for (uint i = 0; i < found.sectors; ++i)
                plan.entries[starts[(found.firstSector + i) % sectorCount]++] = entry;
        }
        return uint(plan.sectors.size() - starts.size());
    }

    draw::Affine2 toTexels_;
    Vec2 middle_;
    double unit_;
    Vec2 across_, down_, corner_;
    int tilesAcross_, tilesDown_;
    std::vector<std::pair<uint, uint>> pairs_;  // of a tile and a light
    std::vector<Near> near_;
};

}  // namespace

Plan planLights(std::span<const Light> lights, const std::function<void(const Light&, std::vector<Edge>&)>& findEdges,
                const draw::Affine2& fromTexels, Size size, const Color& ambient) {
    Planner planner(fromTexels, size);
    planner.plan.push.ambient = {float(ambient.r), float(ambient.g), float(ambient.b)};
    std::vector<Planner> runs((lights.size() + lightsInRun - 1) / lightsInRun, planner);
    Load load;
    parallelFor(runs.size(), 1, [&](std::size_t first, std::size_t end) {
        std::vector<Edge> edges;
        for (std::size_t i = first * lightsInRun; i < std::min(end * lightsInRun, lights.size()) && !load.isTooMuch();
             ++i) {
            Planner& run = runs[i / lightsInRun];
            const std::size_t tiles = run.addToTiles(lights[i]);
            if (tiles == 0) continue;
            edges.clear();
            if (lights[i].hasShadows) findEdges(lights[i], edges);
            run.addLight(lights[i], edges, tiles, load);
        }
    });
    if (load.isTooMuch())
        fail("lights:draw: the lights in sight cover too many pixels and edges; use fewer or smaller ones, simpler "
             "walls, or a lower resolution");
    planner.reserveFor(runs);
    for (const Planner& run : runs) planner.append(run);
    planner.listTiles();
    return std::move(planner.plan);
}

}  // namespace corsac::lights2d
