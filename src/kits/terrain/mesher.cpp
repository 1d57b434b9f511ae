#include "terrain/mesher.hpp"

#include "terrain/checks.hpp"

namespace corsac::terrain {

Style::Style(const Options& options, const World& world)
    : detail(options.detail), patches(options.seed, options.size, 21, 46, 3, 0.6) {
    requireWithin("terrain.new", "detail", detail, 16, 512);
    scatters = scattersOf(options, world.palette);
}

Vec3 Meshing::colorAt(const Paint& paint, double x, double z) const {
    if (paint.patches == paint.color) return paint.color;
    const Key& key = patch.key;
    const double patchy = style.patches.at(key.x * key.side() + x, key.z * key.side() + z);
    return math::lerp(paint.color, paint.patches, math::smoothstep(-0.2, 0.3, patchy));
}

Dice Meshing::diceAt(int x, int z, int purpose) const {
    const Key& key = patch.key;
    return {static_cast<std::uint64_t>(world.seed), key.x * key.side() + x, key.z * key.side() + z, purpose};
}

GroupMesh meshGroup(const World& world, const Style& style, const Key& key) {
    Meshing meshing{world, style, world.patch(key)};
    addWalls(meshing);
    addObjects(meshing);
    addFloors(meshing);
    if (world.water) addWater(meshing);
    return meshing.out.finish();
}

}  // namespace corsac::terrain
