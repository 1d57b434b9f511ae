#include "terrain/solids.hpp"

#include "terrain/surfaces.hpp"

namespace corsac::terrain {

namespace {

// How far along a ray the front of a triangle is.
std::optional<double> distanceTo(std::span<const Vec3> corners, const Vec3& origin, const Vec3& direction) {
    const Vec3 first = corners[1] - corners[0], second = corners[2] - corners[0], start = origin - corners[0];
    const Vec3 normal = math::cross(first, second), turned = math::cross(direction, start);
    const double closing = -math::dot(direction, normal), slack = 1e-9 * closing;
    const double u = -math::dot(second, turned), v = math::dot(first, turned), height = math::dot(start, normal);
    if (closing <= 0 || height < 0 || u < -slack || v < -slack || u + v > closing + slack) return {};
    return height / closing;
}

}  // namespace

Region Region::around(std::span<const Vec3> points) {
    Region region{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    auto& [low, high] = region;
    for (const Vec3& point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
    return region;
}

Solids::Solids(const World& world, std::span<const Scatter> scatters) : world_(world), scatters_(scatters) {
    for (const Scatter& scatter : scatters)
        if (scatter.rule.density > 0) reach_ = std::max(reach_, scatter.solidReach);
}

Solids::Group Solids::made(int x, int z) const {
    const Key key = world_.wrapped({x, z, 0});
    const auto blockAt = [&](int u, int v) -> const Block& {
        return world_.block(key.x * groupSide + u, key.z * groupSide + v);
    };
    Group group{.revision = world_.revision()};
    for (int number = 0; number < std::ssize(scatters_); ++number) {
        if (!scatters_[number].solidReach) continue;
        for (Planting& planting : plantingsIn(world_, scatters_, number, key, blockAt)) {
            planting.foot += Vec3{double(x), 0, double(z)} * groupSide;
            corners_.clear();
            addSolid(planting, corners_);
            group.solids.push_back({planting, Region::around(corners_)});
        }
    }
    return group;
}

const Solids::Group& Solids::group(int x, int z) const {
    Group& group = *groups_.at(x, z, [&] { return std::make_unique<Group>(made(x, z)); });
    if (group.revision != world_.revision() && world_.revisionOf({x, z, 0}) > group.revision) group = made(x, z);
    group.revision = world_.revision();
    return group;
}

void Solids::within(const Region& region, const std::function<void(const Solid&, std::span<const Vec3>)>& visit) const {
    if (!reach_) return;
    const auto number = [](double coordinate) { return floorToInt(coordinate / groupSide); };
    for (int z = number(region.low.z - *reach_); z <= number(region.high.z + *reach_); ++z)
        for (int x = number(region.low.x - *reach_); x <= number(region.high.x + *reach_); ++x)
            for (const Solid& solid : group(x, z).solids) {
                if (!solid.region.meets(region)) continue;
                corners_.clear();
                addSolid(solid.planting, corners_);
                visit(solid, corners_);
            }
}

std::optional<Hit> Solids::raycast(const Vec3& origin, const Vec3& direction, double distance) const {
    std::optional<Hit> first;
    const auto test = [&](const Solid& solid, std::span<const Vec3> corners) {
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            const std::optional<double> along = distanceTo(corners.subspan(i, 3), origin, direction);
            if (!along || *along >= distance) continue;
            distance = *along;
            const Planting& planting = solid.planting;
            first = {origin + direction * distance,
                     math::normalized(math::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i])),
                     distance,
                     floorToInt(planting.foot.x),
                     floorToInt(planting.foot.z),
                     world_.palette[planting.ground].name,
                     static_cast<int>(&planting.scatter - scatters_.data()) + 1};
        }
    };
    const double stride = groupSide / std::max(std::hypot(direction.x, direction.z), 1e-6);
    for (double done = 0; reach_ && done < distance; done += stride) {
        const std::array ends{origin + direction * done, origin + direction * std::min(done + stride, distance)};
        const Region region = Region::around(ends);
        if (region.low.y < maxHeight + maxObjectHeight && region.high.y > minHeight) within(region, test);
    }
    return first;
}

}  // namespace corsac::terrain
