#pragma once

#include "recorder/recorder.hpp"

#include <corsac/mist.hpp>
#include <corsac/noise.hpp>

#include <unordered_map>

namespace corsac::look {

// What a corsac::Mist refers to. There is one sprite in each cell of an endless grid that the wind carries along. The
// ground is known at the points of another grid, which stays put, so that each is asked about once.
class MistField {
public:
    explicit MistField(const MistOptions& options);

    // Whoever changes the colour or the wind checks it.
    MistOptions options;

    void update(double dt);
    void refresh();

    // The points, as x and z, at which the ground must be known for the current view and is not.
    std::vector<Vec2> unknownGround(const draw::Recorder& recorder);
    void setGround(Vec2 point, double height);
    // Asks `options.ground` for what is still unknown.
    void record(draw::Recorder& recorder);

private:
    struct Cell {
        std::int64_t x = 0, z = 0;
        friend bool operator==(const Cell&, const Cell&) = default;
    };
    struct CellHash {
        std::size_t operator()(const Cell& cell) const;
    };
    struct Ground {
        double height;
        std::uint64_t lastUse;
    };

    Cell cellOf(Vec2 point) const;
    Vec2 pointOf(const Cell& cell) const;
    std::pair<Cell, Cell> cellsAround(Vec2 center, Vec2 shift) const;
    double groundAt(Vec2 point) const;
    double edgeFade(Vec2 point) const;

    math::Noise banks_;
    Vec2 drift_;
    double time_ = 0;
    std::unordered_map<Cell, Ground, CellHash> ground_;
    std::uint64_t uses_ = 0;
};

}  // namespace corsac::look
