#pragma once

#include "physics3d/state.hpp"

namespace corsac::physics3d {

// Takes a character's capsule through the world by sweeps, so that nothing is passed through at any speed.
class Mover {
public:
    // What the capsule has run into.
    struct Block {
        Part* part;
        Vector point, normal;
        double distance;  // that it could go. It is a little under 0 if it has to go back
    };

    explicit Mover(BodyState& body);

    // Leaves whatever it overlaps. `dt` is the time in which a one-way platform may have risen into it.
    void escape(double dt);
    // Goes with a platform, which does not stop it.
    void ride(const Vector& motion, const BodyState& platform);
    // Walks, and then rises or falls. It notes the ground, walls and ceiling in the Walker.
    void travel(const Vector& motion);

    Vector position;
    std::vector<Block> walls;  // that stopped the walk

private:
    struct Stride {
        Vector end;
        std::vector<Block> walls;
    };

    struct Footing {
        Vector normal;
        double height;
    };

    bool isSolid(const Part& part) const;
    std::optional<Block> cast(const Vector& from, const Vector& motion) const;
    std::optional<Footing> footingOn(const Block& block) const;
    void slide(Vector motion, Visitor<const Block&, bool&> meet);
    Stride stride(Vector from, const Vector& way, Vector floor) const;
    void walk(const Vector& way);
    bool stepUp(const Vector& way, double toBeat);
    bool keepToGround(double reach);
    void fall(double distance);
    void land(const Block& block, const Vector& normal);

    BodyState& body_;
    Walker& walker_;
    // Sweeps use a capsule that is thinner by this much, and so never start in touch with the ground or a wall.
    double skin_;
    Convex thin_;
    const BodyState* ignored_ = nullptr;
};

}  // namespace corsac::physics3d
