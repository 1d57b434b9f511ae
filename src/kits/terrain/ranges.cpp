#include "terrain/ranges.hpp"

namespace corsac::terrain {

namespace {

Vec3 fromCorner(const Shown& group, const Vec3& point) {
    const double side = group.key.side();
    return point - Vec3{group.key.x * side, 0, group.key.z * side};
}

// A floor is seen only from above its plane. On a planet that plane tilts away, and so passes higher over the eye.
bool mayShowFloors(const Shown& group, const Sight& sight) {
    const GroupMesh& mesh = *group.mesh;
    const Vec3 eye = fromCorner(group, sight.eye);
    const auto leastRise = [side = group.key.side()](const Interval& slope, double run) {
        return std::min({slope.low * run, slope.high * run, slope.low * (run - side), slope.high * (run - side)});
    };
    const double tilt = sight.radius ? group.distance * group.distance / (2 * sight.radius) : 0;
    return eye.y > mesh.floorHeights.low + leastRise(mesh.floorDx, eye.x) + leastRise(mesh.floorDz, eye.z) + tilt;
}

bool facesEye(const Shown& group, int side, const Sight& sight) {
    const Vec3 eye = fromCorner(group, sight.eye);
    const double along = side < 2 ? eye.x : eye.z;
    return side % 2 ? along > group.key.side() : along < 0;
}

double distanceTo(const Shown& group, const Sight& sight) {
    const auto& [center, extent] = group.mesh->geometry->bounds;
    return std::hypot(group.distance, std::max(std::abs(sight.eye.y - center[1]) - extent[1], 0.0));
}

// No land lies lower than `level`, so a ball of that level hides at least what the land does.
class Horizon {
public:
    Horizon(std::span<const Shown> groups, const Sight& sight) : radius_(sight.radius) {
        for (const Shown& group : groups) level_ = std::min<double>(level_, group.mesh->lowestSurface);
        // Water is opaque at a grazing angle.
        if (sight.water && sight.eye.y > *sight.water) level_ = std::max(level_, *sight.water - 0.1);
        if (radius_ && !sight.parallel && sight.eye.y > level_) fromEye_ = reachOf(sight.eye.y);
    }

    bool hides(const Shown& group) const {
        const auto& [center, extent] = group.mesh->geometry->bounds;
        const double overhang = std::max(extent[0], extent[2]) * 2 - group.key.side();
        return group.distance - std::max(overhang, 0.0) > fromEye_ + reachOf(center[1] + extent[1]);
    }

private:
    double reachOf(double height) const { return std::sqrt(2 * radius_ * std::max(height - level_, 0.0)); }

    double radius_, level_ = maxHeight, fromEye_ = INFINITY;
};

}  // namespace

void listRanges(std::span<const Shown> groups, const Sight& sight, std::vector<Range>& ranges) {
    using Kind = Range::Kind;
    ranges.clear();
    const Horizon horizon(groups, sight);
    const auto add = [&](const Range& range) {
        if (range.count) ranges.push_back(range);
    };
    for (const Shown& group : groups) {
        if (horizon.hides(group)) continue;
        const GroupMesh& mesh = *group.mesh;
        const bool floors = sight.parallel || group.distance < sight.shadowReach || mayShowFloors(group, sight);
        add({&group, Kind::Solid, 0, mesh.starts[floors ? Fringes : Floors], true});
        // The smallest leaves add nothing to the shadow of the large ones under them.
        const double distance = distanceTo(group, sight);
        const std::uint32_t large = mesh.detailCount(std::max(distance, sight.detail));
        add({&group, Kind::Details, mesh.starts[Fringes], large, true});
        add({&group, Kind::Details, mesh.starts[Fringes] + large, mesh.detailCount(distance) - large});
        for (int side = 0; side < 4; ++side)
            if (group.seams >> side & 1 && (sight.parallel || facesEye(group, side, sight)))
                add({&group, Kind::Seam, mesh.starts[FirstSeam + side], mesh.count(FirstSeam + side)});
    }
    for (const Shown& group : groups)
        if (!horizon.hides(group)) add({&group, Kind::Water, group.mesh->starts[Water], group.mesh->count(Water)});
}

}  // namespace corsac::terrain
