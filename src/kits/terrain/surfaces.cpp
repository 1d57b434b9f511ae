#include "terrain/surfaces.hpp"

#include "terrain/queries.hpp"
#include "terrain/terrain_impl.hpp"

namespace corsac::terrain {

namespace {

static_assert(Surfaces::side == groupSide);

// Collects the faces of one block that meet air.
struct BlockFaces {
    std::vector<Vec3>& corners;
    int x, z;

    Vec3 at(int corner, int height) const {
        return {double(x + (corner & 1)), fromUnits(height), double(z + (corner >> 1))};
    }

    void addFlats(const Block& block) const {
        for (std::size_t i = 0; i < block.size(); ++i)
            for (const Half& half : halvesOf(block)) {
                if (meetOver(block[i].bottom, block[i].top, half)) continue;
                if (hasFloor(block, i))
                    for (const int corner : half.corners) corners.push_back(at(corner, block[i].top[corner]));
                if (hasCeiling(block, i))
                    for (const int k : {2, 1, 0})
                        corners.push_back(at(half.corners[k], block[i].bottom[half.corners[k]]));
            }
    }

    // The side from corner `left` to `right`, where the block beside it has air. Those are its corners `left ^ flip`
    // and `right ^ flip`. Where two edges cross, a wall may go on behind the other block.
    void addWalls(const Block& block, const Block& beside, int left, int right, int flip) const {
        for (const Slab& slab : block)
            for (std::size_t gap = 0; gap <= beside.size(); ++gap) {
                const Corners floor = gap ? beside[gap - 1].top : level(worldBottom);
                const Corners ceiling = gap < beside.size() ? beside[gap].bottom : level(worldTop);
                const auto atBoth = [&](const auto& holds) {
                    return holds(left, left ^ flip) && holds(right, right ^ flip);
                };
                if (atBoth([&](int own, int other) { return floor[other] >= slab.top[own]; }) ||
                    atBoth([&](int own, int other) { return ceiling[other] <= slab.bottom[own]; }) ||
                    atBoth([&](int /*own*/, int other) { return floor[other] == ceiling[other]; }))
                    continue;
                const bool fromFloor = atBoth([&](int own, int other) { return floor[other] >= slab.bottom[own]; });
                const bool toCeiling = atBoth([&](int own, int other) { return ceiling[other] <= slab.top[own]; });
                const auto low = [&](int own) {
                    return at(own, fromFloor ? std::min(floor[own ^ flip], slab.top[own]) : slab.bottom[own]);
                };
                const auto high = [&](int own) {
                    return at(own, toCeiling ? std::max(ceiling[own ^ flip], slab.bottom[own]) : slab.top[own]);
                };
                corners.insert(corners.end(), {low(left), low(right), high(right), low(left), high(right), high(left)});
            }
    }
};

}  // namespace

Surfaces::Surfaces(const Terrain& terrain, const char* call) : terrain_(terrain) { terrain.live(call); }

std::vector<Vec3> Surfaces::triangles(int x, int z) const {
    std::vector<Vec3> corners;
    if (!impl()) return corners;
    const Patch patch = impl()->world.patch({x, z, 0});
    for (int v = 0; v < side; ++v)
        for (int u = 0; u < side; ++u) {
            const BlockFaces faces{corners, x * side + u, z * side + v};
            const Block& block = patch.at(u, v);
            faces.addFlats(block);
            faces.addWalls(block, patch.at(u - 1, v), 0, 2, 1), faces.addWalls(block, patch.at(u + 1, v), 3, 1, 1);
            faces.addWalls(block, patch.at(u, v - 1), 1, 0, 2), faces.addWalls(block, patch.at(u, v + 1), 2, 3, 2);
        }
    const Region region{{double(x) * side, -INFINITY, double(z) * side},
                        {(x + 1.0) * side, INFINITY, (z + 1.0) * side}};
    impl()->solids.within(region, [&](const Solid& /*solid*/, std::span<const Vec3> own) {
        for (std::size_t i = 0; i < own.size(); i += 3)
            if (Region::around(own.subspan(i, 3)).meets(region))
                corners.insert(corners.end(), {own[i], own[i + 1], own[i + 2]});
    });
    return corners;
}

std::uint64_t Surfaces::revision() const { return impl() ? impl()->world.revision() : UINT64_MAX; }

std::uint64_t Surfaces::revisionOf(int x, int z) const {
    if (!impl()) return UINT64_MAX;
    const int range = 1 + static_cast<int>(impl()->solids.reach() / side);
    std::uint64_t newest = 0;
    for (int v = z - range; v <= z + range; ++v)
        for (int u = x - range; u <= x + range; ++u) newest = std::max(newest, impl()->world.revisionOf({u, v, 0}));
    return newest;
}

std::optional<Hit> Surfaces::raycast(const Vec3& origin, const Vec3& direction, double distance) const {
    return impl() ? terrain::raycast(impl()->world, origin, direction, distance, &impl()->solids) : std::nullopt;
}

std::optional<double> Surfaces::surfaceAbove(const Vec3& point) const {
    if (!impl()) return {};
    const int x = floorToInt(point.x), z = floorToInt(point.z);
    const Block& block = impl()->world.block(x, z);
    std::optional<double> surface;
    while (const Slab* slab = slabAt(block, point.x - x, surface.value_or(point.y), point.z - z))
        surface = heightOf(block, slab->top, point.x - x, point.z - z);
    return surface;
}

std::optional<double> Surfaces::water() const { return impl() ? impl()->world.water : std::nullopt; }

}  // namespace corsac::terrain
