#pragma once

#include "frame/retained/box_tree.hpp"
#include "scene/draw_list.hpp"
#include "scene/frustum.hpp"

namespace corsac::render {

// Tests the boxes of a retained batch against what a pass can see.
class RetainedSight {
public:
    // `model` takes the batch's coordinates to the world.
    RetainedSight(const DrawList::Options& options, const draw::Affine3& model)
        : frustum_(options.toClip, options.curvature, options.within), model_{model.axes,
                                                                              model.offset - options.origin},
          margin_(options.margin) {}

    retained::Overlap operator()(const retained::Box& box) const {
        const Frustum::Box placed = placeOf(box);
        if (!frustum_.see(placed).visible) return retained::Overlap::None;
        // Turned inside out, a box is in sight only if all of it is.
        return frustum_.see({placed.center, -placed.extent}).visible ? retained::Overlap::All : retained::Overlap::Some;
    }
    Frustum::Sight see(const retained::Box& box) const { return frustum_.see(placeOf(box)); }

private:
    Frustum::Box placeOf(const retained::Box& box) const {
        using draw::magnitude;
        const draw::Floats center = (box.low + box.high) / 2;
        // Far from the origin, a box's floats are coarser than the positions inside it.
        const draw::Floats extent = (box.high - box.low) / 2 + (magnitude(box.low) + magnitude(box.high)) * 5e-7F;
        const auto& [x, y, z] = model_.axes;
        return {draw::floatsOf(model_.apply(center[0], center[1], center[2])),
                magnitude(x) * extent[0] + magnitude(y) * extent[1] + magnitude(z) * extent[2] + margin_};
    }

    Frustum frustum_;
    draw::Affine3 model_;  // to positions relative to the view's origin
    float margin_;
};

}  // namespace corsac::render
