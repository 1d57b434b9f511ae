#pragma once

#include "terrain/solids.hpp"

namespace corsac::terrain {

// Half a slab, as an upright body over one place meets it: the body's feet cannot be between `low` and `high`.
struct Obstacle {
    double low, high;
    Vec3 normal;     // of the slab's top
    double contact;  // the height of the point that a body resting on it touches
    Vec2 away;       // from that point, towards the body
};

void findObstacles(const World& world, const Body& body, Vec2 place, std::vector<Obstacle>& found);

// The triangles of the solid objects round a moving body.
class NearbyObjects {
public:
    NearbyObjects(const Solids* solids, const Body& body) : solids_(solids), body_(body) {}

    void addObstacles(Vec2 place, std::vector<Obstacle>& found);

private:
    struct Face {
        std::array<Vec3, 3> corners;
        std::optional<double> base;  // if all is solid from it down to there
    };

    void gather(Vec2 place);

    const Solids* solids_;
    const Body& body_;
    std::optional<Vec2> gatheredAt_;
    std::vector<Face> faces_;
};

}  // namespace corsac::terrain
