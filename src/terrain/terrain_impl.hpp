#pragma once

#include "terrain/ranges.hpp"

namespace corsac::terrain {

struct Terrain::Impl {
    explicit Impl(const Options& options);

    World world;
    const Style style;
    Streamer streamer;

    const double radius;
    const std::optional<bool> blocking;
    const Vec3 waterColor, shallowColor;
    const std::optional<Image> texture;
    const Size tiles;
    Vec2 wind;
    double time = 0;

    draw::Stamp frame = 0;  // that was last drawn in
    std::vector<Range> ranges;
    Stats drawn;
};

}  // namespace corsac::terrain
