#include "terrain/checks.hpp"
#include "terrain/queries.hpp"

namespace corsac::terrain {

namespace {

// A ball shows only at the corners of blocks, and a smaller one can fall between them all.
constexpr double minRadius = 0.71, maxRadius = 256;
constexpr double maxBlocks = 1 << 20;

// The nearest height to `y` that is solid, or else air, at a corner; `y` itself if there is none within `reach`.
double nearest(const Block& block, int corner, double y, bool solid, double reach) {
    double best = y, away = reach, below = minHeight;
    const auto consider = [&](double low, double high) {
        if (const double at = std::clamp(y, low, high); std::abs(at - y) < away) best = at, away = std::abs(at - y);
    };
    for (const Slab& slab : block) {
        const double bottom = fromUnits(slab.bottom[corner]), top = fromUnits(slab.top[corner]);
        solid ? consider(bottom, top) : consider(below, bottom);
        below = top;
    }
    if (!solid) consider(below, maxHeight);
    return best;
}

// `shapeAt(x, z)` gives the slab to add to that block, or to take from it.
template <class ShapeAt>
void edit(const char* call, World& world, Vec2 low, Vec2 high, std::optional<MaterialId> material, ShapeAt shapeAt) {
    const int firstX = floorToInt(low.x), firstZ = floorToInt(low.y);
    const int endX = static_cast<int>(std::ceil(high.x)), endZ = static_cast<int>(std::ceil(high.y));
    if (const double count = double(endX - firstX) * (endZ - firstZ); count > maxBlocks)
        fail("{}: that covers {:.0f} blocks; edit at most {:.0f} at a time", call, count, maxBlocks);
    Edits changed;
    for (int x = firstX; x < endX; ++x)
        for (int z = firstZ; z < endZ; ++z) {
            Slab shape = shapeAt(x, z);
            if (shape.bottom == shape.top) continue;
            // In a small world that repeats, one shape can reach a block twice.
            Block& block = changed.try_emplace({world.wrapped(x), world.wrapped(z)}, world.block(x, z)).first->second;
            shape.material = material.value_or(0);
            material ? insert(block, shape) : carve(block, shape.bottom, shape.top, world.palette.beneath());
            if (block.size() > maxSpans)
                fail("{}: block {}, {} would have over {} spans; fill or clear part of it first", call, x, z, maxSpans);
        }
    for (auto& [place, block] : changed) world.set(place.first, place.second, std::move(block));
}

}  // namespace

void editBall(const char* call, World& world, const Vec3& center, double radius, std::optional<MaterialId> material) {
    requirePlace(call, center.x, center.y, center.z);
    requireWithin(call, "y", center.y, minHeight, maxHeight);
    if (radius != 0) requireWithin(call, "radius", radius, minRadius, maxRadius);
    // There is nothing to dig past the world's ends, so only a ball that is built would lose a part.
    if (material && (center.y - radius < minHeight || center.y + radius > maxHeight))
        fail("{}: the ball reaches from y = {} to {}; keep it within {:g} to {:g}", call, center.y - radius,
             center.y + radius, minHeight, maxHeight);
    const Vec2 middle{center.x, center.z}, reach{radius, radius};
    edit(call, world, middle - reach, middle + reach, material, [&](int x, int z) {
        Slab shape{};
        for (int corner = 0; corner < 4; ++corner) {
            const Vec2 off = Vec2{double(x + (corner & 1)), double(z + (corner >> 1))} - middle;
            const double half = std::sqrt(std::max(radius * radius - math::lengthSquared(off), 0.0));
            // The rim runs into what it is joining, which makes a mound or a bowl rather than a saucer.
            const double y =
                half > 0 ? center.y : nearest(world.block(x, z), corner, center.y, material.has_value(), radius);
            shape.bottom[corner] = toUnits(y - half);
            shape.top[corner] = toUnits(y + half);
        }
        return shape;
    });
}

void editBox(const char* call, World& world, const Vec3& from, const Vec3& to, std::optional<MaterialId> material) {
    requirePlace(call, from.x, from.y, from.z);
    requirePlace(call, to.x, to.y, to.z);
    for (const double y : {from.y, to.y}) requireWithin(call, "y", y, minHeight, maxHeight);
    const Slab shape{level(toUnits(std::min(from.y, to.y))), level(toUnits(std::max(from.y, to.y))), 0};
    const auto isOnEdge = [](double a, double b) { return a == b && a == std::floor(a); };
    if (shape.bottom == shape.top || isOnEdge(from.x, to.x) || isOnEdge(from.z, to.z))
        fail("{}: the box from {}, {}, {} to {}, {}, {} is flat, and reaches into no block; block x, z lies between x, "
             "z "
             "and x + 1, z + 1, and heights are in sixteenths",
             call, from.x, from.y, from.z, to.x, to.y, to.z);
    edit(call, world, {std::min(from.x, to.x), std::min(from.z, to.z)},
         {std::max(from.x, to.x), std::max(from.z, to.z)}, material, [&](int, int) { return shape; });
}

}  // namespace corsac::terrain
