#pragma once

#include "physics2d/pieces.hpp"

namespace corsac::physics2d {

// Moves a character's hull through the world by casts, in metres. It changes only the character's ground and flags.
class Walker {
public:
    // A character stays this far from what it touches.
    static constexpr double skin = 0.01;

    struct Bump {
        ShapeState* shape = nullptr;
        Vec2 point, normal;  // on that shape, and out of it
        double fraction = 0;
    };

    Walker(BodyState& body, Vec2 position);

    Vec2 position() const { return at_; }
    // The sign of the y that is up for it, or 0 in a world that is seen from above.
    double up() const { return up_; }
    // All that it has met.
    std::span<const Bump> bumps() const { return bumps_; }

    // Goes where the ground has taken it, and gives the ground's own movement.
    Vec2 ride();
    // Leaves whatever has moved into it in the last `dt` seconds, or that it was put inside.
    void escape(double dt);
    void advance(Vec2 motion);
    void sinkThroughOneWay();
    bool isNear(const ShapeState& shape, double distance) const;

private:
    double height() const { return 2 * Box::around(self_.hull).high.y; }
    double riseOf(Vec2 normal) const { return normal.y * up_; }
    bool isWalkable(Vec2 normal) const { return riseOf(normal) >= self_.leastUp; }
    bool isSolid(const ShapeState& shape) const;

    std::optional<Bump> cast(const Convex& hull, Vec2 from, Vec2 motion, double margin) const;
    std::optional<Bump> cast(Vec2 from, Vec2 motion) const { return cast(self_.hull, from, motion, skin); }
    // Moves as far as it can, and leaves the rest in `motion`.
    std::optional<Bump> go(Vec2& motion);
    void eachNear(double distance, auto&& visit) const;
    std::optional<Gap> deepestOverlap(double dt, ShapeState*& shape) const;

    void slide(Vec2 motion);
    void fly(Vec2 motion);
    void walk(double distance);
    bool stepUp(double distance);
    bool settle(double distance, bool onLedges);
    std::optional<Vec2> footingAt(const Bump& bump) const;
    void standOn(const Bump& bump, Vec2 normal);

    BodyState& body_;
    CharacterState& self_;
    const WorldState& world_;
    Vec2 at_;
    double up_ = 0;
    const BodyState* ignored_ = nullptr;
    bool ignoresOneWay_ = false;
    std::vector<Bump> bumps_;
};

}  // namespace corsac::physics2d
