#include "fuzz/targets.hpp"

#include <corsac/track.hpp>
#include <corsac/vector.hpp>

void corsac::fuzz::track(std::string_view bytes) {
    using namespace corsac::track;
    const Track road = parse(bytes, "input");
    std::array<Craft, 4> crafts;
    for (int i = 0; i < 4; ++i) {
        const double along = road.length() * i / 3.1;
        const auto [left, right] = road.edges(along);
        require(left <= right, "the left edge is on the left");
        const Place place = road.fold(left, along, 1);
        require(std::isfinite(math::length(place.position) + place.roll + place.pitch + road.heading(along)),
                "places are finite");
        crafts[i] = {.across = i % 2 ? left : right, .along = along, .lift = 3, .speed = 300, .thrust = 100};
    }
    road.step(crafts);
    for (const Craft& craft : crafts)
        require(std::isfinite(craft.across + craft.along + craft.lift + craft.roll), "craft stay somewhere");
}
