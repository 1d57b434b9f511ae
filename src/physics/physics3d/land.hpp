#pragma once

#include "physics3d/state.hpp"
#include "terrain/surfaces.hpp"

namespace corsac::physics3d {

// A terrain as one shape. The triangles of each square of it are made when something first comes near, from the blocks
// themselves and on the game's thread, so what has been drawn or streamed makes no difference.
class Land final : public Pieces {
public:
    struct Submersion {
        double share = 0;
        Vector center = zero;  // of the part under water
    };

    Land(const terrain::Terrain& terrain, BodyState& body, double drag);

    // After this, workers may call `within` for that box until the step ends. It is false for one that is too large.
    bool prepare(const Box& box) const;
    void within(const Box& box, PieceVisitor visit) const override;
    void along(const Box& box, const Vector& motion, const double& most, PieceVisitor visit) const override;
    std::optional<Impact> shoot(const Vector& from, const Vector& motion, double most) const override;
    bool holds(const Vector& point) const;
    // The pieces round the bodies that touch it.
    void nearBodies(PieceVisitor visit) const;

    // Wakes the bodies near what has been edited.
    void followEdits();
    // Lifts a body that is in the ground, as after building, to the surface.
    void unearth(BodyState& body) const;

    Submersion submerged(const BodyState& body) const;
    void buoy(BodyState& body, double dt) const;

    const double drag;

private:
    struct Square {
        std::shared_ptr<const Geometry> geometry;
        std::uint64_t revision = 0;  // of the terrain, when it was last known to be right
        std::int64_t preparedIn = -1;
    };

    void eachSquare(const Box& box, Visitor<int, int> visit) const;
    Square& square(int x, int z) const;

    terrain::Surfaces surfaces_;
    BodyState& body_;
    std::uint64_t followed_;
    mutable std::unordered_map<std::uint64_t, Square> squares_;
    mutable std::size_t squaresKept_ = 0;
};

Body makeLand(WorldState& world, const terrain::Terrain& terrain, const TerrainOptions& options);

}  // namespace corsac::physics3d
