// Where objects stand.

#include "terrain/checks.hpp"
#include "terrain/edge.hpp"
#include "terrain/mesher.hpp"

#include "frame/numbers.hpp"

namespace corsac::terrain {

namespace {

constexpr std::size_t maxRules = 64, maxMeshVertices = 4096;
constexpr double maxExtent = 64, maxVerticesInSight = 2e7, shapeVertices = 100;

std::vector<Object> defaultObjects(double trees) {
    const std::vector<std::string> green{"grass", "heath"};
    const std::vector<Color> autumn{{0.84, 0.55, 0.24}, {0.78, 0.42, 0.24}, {0.84, 0.68, 0.28}};
    const std::vector<Color> blossom{{0.96, 0.66, 0.7}, {0.98, 0.8, 0.8}};
    return {
        {.shape = Shape::Tree, .spacing = 7, .density = 0.5 * trees, .clumps = 110},
        {.shape = Shape::Tree, .colors = autumn, .spacing = 8, .density = 0.26 * trees, .clumps = 150},
        {.shape = Shape::Tree, .colors = blossom, .spacing = 23, .density = 0.2 * trees, .clumps = 60, .scale = 0.8},
        {.shape = Shape::Pine, .on = green, .spacing = 6, .density = 0.6 * trees, .clumps = 70, .lowest = 24},
        {.shape = Shape::Bush, .on = green, .spacing = 4, .density = 0.3 * trees, .clumps = 24},
        {.shape = Shape::Rock, .on = {"grass", "heath", "sand", "rock"}, .spacing = 6, .density = 0.1, .clumps = 20},
        {.shape = Shape::Flower, .spacing = 1, .density = 0.1, .clumps = 16},
        {.shape = Shape::Crystal,
         .on = {"earth", "rock", "sand"},
         .spacing = 3,
         .density = 0.22,
         .clumps = 14,
         .glow = 0.8,
         .inCaves = true},
    };
}

struct Habit {
    double reach;  // in multiples of the detail
    std::vector<Color> colors;
};

Habit habitOf(const Object& rule) {
    if (rule.mesh) return {4, {Color{}}};
    switch (rule.shape) {
    case Shape::Tree: return {8, {{0.34, 0.54, 0.28}, {0.45, 0.6, 0.27}, {0.27, 0.49, 0.33}, {0.56, 0.64, 0.28}}};
    case Shape::Pine: return {8, {{0.2, 0.42, 0.32}, {0.27, 0.48, 0.32}, {0.2, 0.4, 0.38}}};
    case Shape::Bush: return {2, {{0.28, 0.48, 0.24}, {0.4, 0.55, 0.22}, {0.56, 0.52, 0.22}}};
    case Shape::Rock: return {2, {{0.6, 0.57, 0.57}, {0.66, 0.6, 0.54}}};
    case Shape::Flower: return {0.6, {{0.95, 0.3, 0.22}, {1, 0.95, 0.85}, {1, 0.82, 0.25}, {0.62, 0.5, 0.95}}};
    case Shape::Crystal: return {1, {{0.35, 0.9, 0.95}, {0.7, 0.5, 1}}};
    }
    fail("terrain.new: an object's shape is {}; pass one of Shape's", static_cast<int>(rule.shape));
}

void copyMesh(const std::string& call, Scatter& scatter) {
    const draw::Geometry& geometry = scatter.rule.mesh->data().live(call.c_str());
    if (geometry.format) fail("{}: the mesh has a format of its own; pass one with a stride of 8 or 9", call);
    if (geometry.vertexCount > maxMeshVertices || geometry.indices.size() > 6 * maxMeshVertices)
        fail("{}: the mesh has {} vertices and {} indices, and every copy repeats them; use at most {} and {}", call,
             geometry.vertexCount, geometry.indices.size(), maxMeshVertices, 6 * maxMeshVertices);
    for (std::size_t i = 0; i < geometry.vertexCount; ++i) {
        const float* v = &geometry.vertices[i * geometry.stride];
        const Color color = geometry.colors.empty() ? Color{} : draw::unpackColor(geometry.colors[i]);
        scatter.vertices.push_back({{v[0], v[1], v[2]}, {v[3], v[4], v[5]}, {color.r, color.g, color.b}});
        if (math::length(scatter.vertices.back().position) * scatter.rule.scale > maxExtent)
            fail("{}: the mesh reaches over {} blocks from its origin; give it a smaller scale", call, maxExtent);
    }
    if (scatter.vertices.empty()) fail("{}: the mesh is empty; pass one with triangles", call);
    scatter.indices = geometry.indices;
}

std::optional<double> solidReachOf(const Scatter& scatter) {
    const Object& rule = scatter.rule;
    const bool isTree = rule.shape == Shape::Tree || rule.shape == Shape::Pine;
    bool isSolid = isTree || rule.shape == Shape::Rock;
    double reach = isTree ? 0.8 : 2.4;
    if (rule.mesh) {
        reach = 0, isSolid = false;
        for (const Scatter::Vertex& vertex : scatter.vertices) {
            reach = std::max(reach, std::hypot(vertex.position.x, vertex.position.z));
            isSolid |= vertex.position.y * rule.scale >= 1;
        }
    }
    return rule.solid.value_or(isSolid) ? std::optional(1.3 * rule.scale * reach) : std::nullopt;
}

Scatter checkedScatter(const Object& rule, int number, const Options& options, const Palette& palette) {
    const std::string call = fmt::format("terrain.new: object {}", number);
    requireWithin(call, "spacing", rule.spacing, 1, 4096);
    requireWithin(call, "density", rule.density, 0, 1);
    requireWithin(call, "scale", rule.scale, 0.001, rule.mesh ? 1000 : 4);
    requireWithin(call, "glow", rule.glow, 0, 1);
    requireWithin(call, "lowest", rule.lowest, minHeight, maxHeight);
    requireWithin(call, "highest", rule.highest, minHeight, maxHeight);
    if (rule.lowest > rule.highest)
        fail("{}: lowest is {} and highest is {}, so none would grow; swap them", call, rule.lowest, rule.highest);
    if (rule.on.empty()) fail("{}: `on` is empty, so none would grow; list the materials that it stands on", call);
    const Habit habit = habitOf(rule);
    Scatter scatter{.rule = rule, .reach = rule.distance.value_or(std::min(habit.reach * options.detail, 1024.0))};
    requireWithin(call, "distance", scatter.reach, 4, 4096);
    for (const std::string& name : rule.on) scatter.on.set(palette.find(call, name));
    for (const Color& color : rule.colors.empty() ? habit.colors : rule.colors)
        scatter.colors.push_back(checkedColor(call, "a colour", color));
    if (rule.clumps != 0) {
        requireWithin(call, "clumps", rule.clumps, 1, 1e6);
        scatter.groves.emplace(options.seed, options.size, 100 + number, rule.clumps, 2);
    }
    if (rule.mesh) copyMesh(call, scatter);
    const double copies = pi * std::pow(std::min(scatter.reach, options.distance) / rule.spacing, 2) * rule.density;
    const double most = maxVerticesInSight / (rule.mesh ? double(scatter.vertices.size()) : shapeVertices);
    if (copies > most)
        fail("{}: about {:.0f} would be in sight, and the limit is {:.0f}; lower its density or distance", call, copies,
             most);
    scatter.solidReach = solidReachOf(scatter);
    scatter.rule.mesh.reset();
    return scatter;
}

// The slab that an object stands on, if the block has one of the kind.
std::optional<std::size_t> groundOf(const Block& block, bool inCave) {
    if (block.size() < 1U + inCave) return {};
    const std::size_t slab = block.size() - 1 - inCave;
    if (inCave && std::ranges::min(block.back().bottom) - std::ranges::max(block[slab].top) < unitsPerBlock) return {};
    return slab;
}

bool suits(const World& world, const Scatter& scatter, int x, int z) {
    const Block block = world.generated(x, z);
    const auto index = groundOf(block, scatter.rule.inCaves);
    if (!index) return false;
    const Slab& slab = block[*index];
    const auto [low, high] = std::ranges::minmax(slab.top);
    if (!scatter.on[slab.material] || high - low > unitsPerBlock || fromUnits(high) > scatter.rule.highest ||
        fromUnits(low) < std::max(scatter.rule.lowest, world.water.value_or(minHeight)))
        return false;
    const std::optional<Block> edited = world.edited(x, z);
    if (!edited) return true;
    const auto now = groundOf(*edited, scatter.rule.inCaves);
    return now && (*edited)[*now].top == slab.top;
}

std::optional<Planting> plantingIn(const World& world, const Scatter& scatter, int number, const Key& key, int squareX,
                                   int squareZ, const std::function<const Block&(int, int)>& blockAt) {
    const Object& rule = scatter.rule;
    Dice dice(world.seed, squareX, squareZ, 100 + number);
    const int x = squareX * rule.spacing + dice.below(rule.spacing),
              z = squareZ * rule.spacing + dice.below(rule.spacing);
    if (floorDiv(x, key.side()) != key.x || floorDiv(z, key.side()) != key.z) return {};
    const double luck = dice.number();
    if (luck >= rule.density * (scatter.groves ? 3 : 1)) return {};
    // Groves cover about a third of the ground.
    if (scatter.groves && luck >= rule.density * (0.02 + 2.98 * math::smoothstep(0.04, 0.2, scatter.groves->at(x, z))))
        return {};
    if (!suits(world, scatter, x, z)) return {};

    const Vec2 at{x - key.x * key.side() + dice.number(), z - key.z * key.side() + dice.number()};
    const Vec2 cells = at / key.cell();
    const int cellX = floorToInt(cells.x), cellZ = floorToInt(cells.y);
    const Block& block = blockAt(cellX, cellZ);
    const auto slab = groundOf(block, rule.inCaves);
    if (!slab) return {};
    // Neighbours tend to share a colour.
    const int spread = std::max(6, 3 * rule.spacing);
    const int areaZ = floorDiv(z + dice.below(spread), spread), areaX = floorDiv(x + dice.below(spread), spread);
    Dice area(world.seed, areaX, areaZ, number);
    const double scale = rule.scale * dice.number(0.7, 1.3);
    return Planting{.scatter = scatter,
                    .dice = dice,
                    .foot = {at.x, heightOf(block, block[*slab].top, cells.x - cellX, cells.y - cellZ), at.y},
                    .color = scatter.colors[area.below(scatter.colors.size())],
                    .scale = scale,
                    .sky = skyUnder(block, *slab + 1, 0),
                    .ground = block[*slab].material};
}

}  // namespace

std::vector<Scatter> scattersOf(const Options& options, const Palette& palette) {
    requireWithin("terrain.new", "trees", options.trees, 0, 1);
    const std::vector<Object> rules = options.objects.value_or(defaultObjects(options.trees));
    if (rules.size() > maxRules) fail("terrain.new: there are {} objects; pass at most {}", rules.size(), maxRules);
    std::vector<Scatter> scatters;
    for (const Object& rule : rules)
        scatters.push_back(checkedScatter(rule, int(scatters.size()) + 1, options, palette));
    return scatters;
}

std::vector<Planting> plantingsIn(const World& world, std::span<const Scatter> scatters, int number, const Key& key,
                                  const std::function<const Block&(int, int)>& blockAt) {
    const Scatter& scatter = scatters[number];
    const auto square = [&](int group, int offset) {
        return floorDiv(group * key.side() + offset, scatter.rule.spacing);
    };
    std::vector<Planting> plantings;
    if (scatter.rule.density == 0) return plantings;
    for (int z = square(key.z, 0); z <= square(key.z, key.side() - 1); ++z)
        for (int x = square(key.x, 0); x <= square(key.x, key.side() - 1); ++x)
            if (const auto planting = plantingIn(world, scatter, number, key, x, z, blockAt))
                plantings.push_back(*planting);
    return plantings;
}

void addObjects(Meshing& meshing) {
    const Style& style = meshing.style;
    const Key& key = meshing.patch.key;
    const auto blockAt = [&](int x, int z) -> const Block& { return meshing.patch.at(x, z); };
    for (int number = 0; number < std::ssize(style.scatters); ++number) {
        if (style.scatters[number].reach <= style.nearest(key.level)) continue;
        for (const Planting& planting : plantingsIn(meshing.world, style.scatters, number, key, blockAt))
            plant(planting, meshing.out, style.detail, style.nearest(key.level));
    }
}

}  // namespace corsac::terrain
