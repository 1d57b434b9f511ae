#pragma once

#include "track/profile.hpp"

namespace corsac::track {

// A checked track, and its shape. Nothing here checks its arguments.
class Layout {
public:
    // A value, and how much it grows in a unit along the road.
    struct Sloped {
        double value = 0, slope = 0;
    };

    Layout(std::vector<Block> blocks, const Options& options);

    const Options options;
    const Profile profile;
    const std::vector<Block> blocks;
    const double length;

    const Block& blockAt(double along) const { return blocks[locate(along).block]; }
    // A smooth curve through the heights of the blocks.
    Sloped height(double along) const;
    Edges edges(double along) const;
    // Whether `block` has `band` wherever that is between the edges.
    bool hasBand(const Block& block, const Profile::Band& band) const;
    bool isRoad(double across, double along) const;
    Bits marksAt(double across, double along) const;
    Place fold(double across, double along, double lift) const;
    double gap(double from, double to) const;

    double heading(double along) const;
    // The sideways offset at `along`, for an eye at `from`.
    Sloped offset(double from, double along) const;

private:
    struct Location {
        double lap;
        std::size_t block;
        double share;  // of the block, 0 to 1
    };
    // The curves summed once and twice from `along` 0, in units for each block and in units.
    struct Bend {
        double rate = 0, offset = 0;
    };

    Location locate(double along) const;
    Bend bend(double along) const;
    std::size_t after(std::size_t block, std::size_t by = 1) const { return (block + by) % blocks.size(); }

    std::vector<Edges> edges_;  // where each block starts
    std::vector<Bend> bends_;   // likewise, and where the last ends
};

}  // namespace corsac::track
