#pragma once

#include <corsac/track.hpp>

namespace corsac::track {

// The cross-section of the road. Its middle is at the origin, and its outer strips carry on for ever.
class Profile {
public:
    struct Band : Strip {
        double from = 0, to = 0;             // across
        Vec2 start, direction;               // at `from`, and towards `to`
        double leftLean = 0, rightLean = 0;  // at each end, how far a unit of lift moves along it to meet its neighbour

        Vec2 normal() const { return {-direction.y, direction.x}; }
        Vec2 at(double across) const { return start + direction * (across - from); }
    };

    explicit Profile(std::span<const Strip> strips);

    std::span<const Band> bands() const { return bands_; }
    const Band& bandAt(double across) const;
    Vec2 fold(double across, double lift) const;

    // The outer edges of the strips of `type`. For a type with none, those of a straight.
    Edges edgesOf(Bits type) const;
    // The level strips, and with them the walls on the outside of `curve`.
    Bits typeFor(double curve) const;

private:
    std::vector<Band> bands_;
};

}  // namespace corsac::track
