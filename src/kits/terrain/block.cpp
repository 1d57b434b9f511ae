#include "terrain/block.hpp"

namespace corsac::terrain {

namespace {

template <class Pick>
Corners combined(const Corners& a, const Corners& b, Pick pick) {
    return {pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2]), pick(a[3], b[3])};
}
Corners lower(const Corners& a, const Corners& b) { return combined(a, b, std::ranges::min); }
Corners higher(const Corners& a, const Corners& b) { return combined(a, b, std::ranges::max); }

}  // namespace

bool isOrdered(const Block& block) {
    Corners below = level(worldBottom);
    for (const Slab& slab : block) {
        if (higher(below, slab.bottom) != slab.bottom || higher(slab.bottom, slab.top) != slab.top) return false;
        below = slab.top;
    }
    return lower(below, level(worldTop)) == below;
}

void tidy(Block& block) {
    std::size_t kept = 0;
    for (const Slab& slab : block) {
        if (slab.bottom == slab.top) continue;
        if (kept && block[kept - 1].top == slab.bottom && block[kept - 1].material == slab.material)
            block[kept - 1].top = slab.top;
        else
            block[kept++] = slab;
    }
    block.resize(kept);
}

void carve(Block& block, const Corners& low, const Corners& high, std::span<const MaterialId> beneath) {
    Block left;
    for (const Slab& slab : block) {
        const Corners floor = lower(higher(low, slab.bottom), slab.top);
        const Corners ceiling = lower(higher(high, slab.bottom), slab.top);
        if (floor == ceiling) {
            left.push_back(slab);
            continue;
        }
        left.push_back({slab.bottom, floor, beneath[slab.material]});
        left.push_back({ceiling, slab.top, slab.material});
    }
    tidy(block = std::move(left));
}

void insert(Block& block, const Slab& slab) {
    if (slab.bottom == slab.top) return;
    Block all;
    for (const Slab& old : block)
        all.push_back({lower(old.bottom, slab.bottom), lower(old.top, slab.bottom), old.material});
    all.push_back(slab);
    for (const Slab& old : block)
        all.push_back({higher(old.bottom, slab.top), higher(old.top, slab.top), old.material});
    tidy(block = std::move(all));
}

// The diagonal that is nearer to level follows ridges and cliffs rather than sawing across them.
const std::array<Half, 2>& halvesOf(const Block& block) {
    static constexpr std::array<Half, 2> along03{{{{1, 0, 3}}, {{2, 3, 0}}}}, along12{{{{0, 2, 1}}, {{3, 1, 2}}}};
    const Corners& top = block.back().top;
    return std::abs(top[0] - top[3]) <= std::abs(top[1] - top[2]) ? along03 : along12;
}

Plane planeOf(const Corners& surface, const Half& half) {
    const int corner = half.corners[0], u = corner & 1, v = corner >> 1;
    const double dx = fromUnits(surface[corner | 1] - surface[corner & 2]);
    const double dz = fromUnits(surface[corner | 2] - surface[corner & 1]);
    return {fromUnits(surface[corner]) - dx * u - dz * v, dx, dz};
}

const Half& halfAt(const Block& block, double u, double v) {
    const std::array<Half, 2>& halves = halvesOf(block);
    const int corner = halves[0].corners[0];
    return halves[std::abs(u - (corner & 1)) + std::abs(v - (corner >> 1)) > 1];
}

const Slab* slabAt(const Block& block, double u, double y, double v) {
    for (const Slab& slab : block)
        if (y < heightOf(block, slab.top, u, v) && y >= heightOf(block, slab.bottom, u, v)) return &slab;
    return nullptr;
}

}  // namespace corsac::terrain
