#pragma once

// Which of the resident groups' indices a camera needs.

#include "terrain/streamer.hpp"

namespace corsac::terrain {

struct Sight {
    Vec3 eye;
    double radius = 0;       // of the planet; 0 is flat
    double shadowReach = 0;  // nearer floors cast shadows, seen or not
    double detail = 0;       // Options::detail
    std::optional<double> water;
    bool parallel = false;  // an orthographic camera sees from no one point, so nothing is hidden from it
};

struct Range {
    enum class Kind : std::uint8_t { Solid, Seam, Details, Water };

    const Shown* group;
    Kind kind;
    std::uint32_t first, count;
    bool casts = false;  // a shadow
};

// Water comes last.
void listRanges(std::span<const Shown> groups, const Sight& sight, std::vector<Range>& ranges);

}  // namespace corsac::terrain
