#pragma once

#include "terrain/world.hpp"

namespace corsac::terrain {

// Half a slab, as an upright body over one place meets it: the body's feet cannot be between `low` and `high`.
struct Obstacle {
    double low, high;
    Vec3 normal;     // of the slab's top
    double contact;  // the height of the point that a body resting on it touches
    Vec2 away;       // from that point, towards the body
};

void findObstacles(const World& world, const Body& body, Vec2 place, std::vector<Obstacle>& found);

}  // namespace corsac::terrain
