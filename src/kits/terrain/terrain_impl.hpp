#pragma once

#include "terrain/ranges.hpp"
#include "terrain/solids.hpp"

namespace corsac::terrain {

struct Terrain::Impl {
    explicit Impl(const Options& options);

    const std::shared_ptr<Land> land;
    World& world;
    const Style& style;
    const Solids solids{world, style.scatters};
    Streamer streamer;

    const double radius;
    const std::optional<bool> blocking;
    const bool reflections;
    const Vec3 waterColor, shallowColor;
    const std::optional<Image> texture;
    const Size tiles;
    Vec2 wind;
    double time = 0;

    draw::Stamp frame = 0;  // that was last drawn in
    std::vector<Range> ranges;
    Stats drawn;

    // For each name, a hash of the last file that is known to fit, which spares a save from checking it again.
    std::map<std::string, std::size_t> fittingSaves;
};

}  // namespace corsac::terrain
