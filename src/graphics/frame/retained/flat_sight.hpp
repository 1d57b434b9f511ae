#pragma once

#include "frame/retained/box_tree.hpp"
#include "frame/transforms.hpp"

namespace corsac::retained {

// Tests the boxes of a batch against a rectangle that they are drawn into.
class FlatSight {
public:
    // `middle` is a point of the batch near that rectangle, which says how coarse floats are there.
    FlatSight(const Rect& shown, const draw::Affine2& transform, Vec2 middle) {
        using draw::floatsOf, draw::magnitude, draw::Pair;
        const auto& [across, up, offset] = transform;
        const auto bothWays = [](Vec2 side) { return floatsOf(Pair{side.x, side.y}, -Pair{side.x, side.y}); };
        const Pair low{offset.x - shown.x, offset.y - shown.y};
        perX_ = bothWays(across), perY_ = bothWays(up);
        atOrigin_ = floatsOf(low, Pair{shown.width, shown.height} - low);
        atOrigin_ +=
            (magnitude(atOrigin_) + magnitude(perX_ * float(middle.x)) + magnitude(perY_ * float(middle.y))) * 1e-6F;
    }

    Overlap operator()(const Box& box) const {
        using draw::higher, draw::lower;
        const draw::Floats left = perX_ * box.low[0], right = perX_ * box.high[0];
        const draw::Floats bottom = perY_ * box.low[1], top = perY_ * box.high[1];
        if (draw::any(higher(left, right) + higher(bottom, top) + atOrigin_ < 0)) return Overlap::None;
        return draw::all(lower(left, right) + lower(bottom, top) + atOrigin_ >= 0) ? Overlap::All : Overlap::Some;
    }

private:
    // How far a point lies inside each of the four sides.
    draw::Floats perX_, perY_, atOrigin_;
};

}  // namespace corsac::retained
