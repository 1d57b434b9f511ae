#pragma once

#include "frame/frame.hpp"
#include "frame/lanes.hpp"
#include "frame/optics.hpp"

namespace corsac::render {

// What a matrix can see. Positions are relative to a view's origin.
class Frustum {
public:
    using Lanes = draw::Affine3::Column;

    // An upright box.
    struct Box {
        Lanes center, extent;
    };

    Frustum(const draw::Matrix& toClip, const draw::Curvature& curvature, std::span<const draw::HalfSpace> within = {})
        : eye_{float(curvature.eye.x), 0, float(curvature.eye.y), 0}, curvature_(float(curvature.rate)),
          moreCount_((within.size() + 3) / 4) {
        for (std::size_t i = 0; i < within.size(); ++i) {
            const auto& [normal, offset] = within[i];
            const std::array plane{normal.x, normal.y, normal.z, offset};
            for (int part = 0; part < 4; ++part) {
                more_[i / 4][part][i % 4] = float(plane[part]);
                moreSizes_[i / 4][part][i % 4] = float(std::abs(plane[part]));
            }
        }
        for (int i = 0; i < 4; ++i) {
            const double* column = &toClip[4 * static_cast<std::size_t>(i)];
            const double x = column[0], y = column[1], z = column[2], w = column[3];
            sides_[i] = Lanes{float(w + x), float(w - x), float(w + y), float(w - y)};
            ends_[i] = Lanes{float(z), float(w - z), float(z), float(z)};
            sideSizes_[i] = draw::magnitude(sides_[i]);
            endSizes_[i] = draw::magnitude(ends_[i]);
        }
    }

    // A mesh's bounds, with each number in all lanes.
    struct Spread {
        explicit Spread(const draw::Bounds& bounds) {
            for (int axis = 0; axis < 3; ++axis) {
                center[axis] = Lanes{} + bounds.center[axis];
                // A little more, for the rounding of packed vertices.
                extent[axis] = Lanes{} + bounds.extent[axis] * 1.001F;
            }
        }
        std::array<Lanes, 3> center, extent;
    };

    static Box boxOf(const draw::Axes& axes, Lanes position, const Spread& bounds) {
        const auto& [x, y, z] = axes;
        return {position + x * bounds.center[0] + y * bounds.center[1] + z * bounds.center[2],
                draw::magnitude(x) * bounds.extent[0] + draw::magnitude(y) * bounds.extent[1] +
                    draw::magnitude(z) * bounds.extent[2]};
    }

    struct Sight {
        bool visible;
        bool clearOfNear;  // wholly beyond the near plane
        float depth;       // grows with the centre's distance
    };

    [[gnu::always_inline]] Sight see(Box box) const {
        if (curvature_ != 0) bend(box);
        const Lanes end = sum(ends_, box.center) + ends_[3], reach = sum(endSizes_, box.extent);
        auto outside = (sum(sides_, box.center) + sides_[3] + sum(sideSizes_, box.extent) < 0) | (end + reach < 0);
        for (std::size_t i = 0; i < moreCount_ && !draw::any(outside); ++i)
            outside |= sum(more_[i], box.center) + more_[i][3] + sum(moreSizes_[i], box.extent) < 0;
        return {!draw::any(outside), end[0] > reach[0], end[0]};
    }

private:
    // Between the drops of its nearest point and its furthest.
    void bend(Box& box) const {
        const Lanes away = draw::magnitude(box.center - eye_), far = away + box.extent;
        const Lanes near = away > box.extent ? away - box.extent : Lanes{};
        const float least = curvature_ * (near[0] * near[0] + near[2] * near[2]) / 2;
        const float most = curvature_ * (far[0] * far[0] + far[2] * far[2]) / 2;
        box.center -= Lanes{0, most + least, 0, 0};
        box.extent += Lanes{0, most - least, 0, 0};
    }
    static Lanes sum(const std::array<Lanes, 4>& planes, Lanes by) {
        return planes[0] * by[0] + planes[1] * by[1] + planes[2] * by[2];
    }

    Lanes eye_;
    float curvature_;
    std::size_t moreCount_;
    // Four planes side by side: their x, y, z and constant.
    std::array<Lanes, 4> sides_{}, ends_{}, sideSizes_{}, endSizes_{};
    std::array<std::array<Lanes, 4>, 4> more_{}, moreSizes_{};
};

}  // namespace corsac::render
