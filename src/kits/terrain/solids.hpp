#pragma once

#include "terrain/scatter.hpp"

namespace corsac::terrain {

// A box along the axes.
struct Region {
    Vec3 low, high;

    static Region around(std::span<const Vec3> points);
    bool meets(const Region& other) const {
        return low.x <= other.high.x && high.x >= other.low.x && low.z <= other.high.z && high.z >= other.low.z &&
               low.y <= other.high.y && high.y >= other.low.y;
    }
};

struct Solid {
    Planting planting;  // in the world's coordinates
    Region region;
};

// The objects that stop bodies and rays. They come from the same rules and dice as those that are drawn, so they are
// known anywhere, whether or not that land has been streamed in. For the thread that edits.
class Solids {
public:
    Solids(const World& world, std::span<const Scatter> scatters);

    // How far sideways any of them reaches from its foot.
    double reach() const { return reach_.value_or(0); }
    // Visits each that may meet the region, with the corners of its triangles.
    void within(const Region& region, const std::function<void(const Solid&, std::span<const Vec3>)>& visit) const;
    // Only the fronts of their faces stop a ray.
    std::optional<Hit> raycast(const Vec3& origin, const Vec3& direction, double distance) const;

private:
    struct Group {
        std::vector<Solid> solids;
        std::uint64_t revision;
    };

    const Group& group(int x, int z) const;
    Group made(int x, int z) const;

    const World& world_;
    std::span<const Scatter> scatters_;
    std::optional<double> reach_;
    mutable GridCache<std::unique_ptr<Group>> groups_{1 << 15};
    mutable std::vector<Vec3> corners_;
};

}  // namespace corsac::terrain
