#pragma once

#include "draw2d/quick.hpp"

namespace corsac::draw {

// Records many untextured triangles exactly as Recorder2D::triangle does, but works out what they share only once.
// The colour, blend and transform must not change while it is in use.
class TriangleWriter {
public:
    TriangleWriter(Recorder2D& recorder, Context& context, const char* call)
        : recorder_(recorder), batcher_(context.batcher()), call_(call) {
        context.ensureOpen();
        columns_ = columnsOf(recorder.transform());
        transformed_ = !recorder.transform().isIdentity();
        color_ = context.color();
        style_ = context.state().blendStyle | kindTriangle << styleKindShift;
        uses_ = context.state().blendUses | useTriangles;
    }

    // Bit i of `faded` makes corner i transparent.
    [[gnu::always_inline]] void add(const std::array<Vec2, 3>& corners, uint faded) {
        const Floats first = floatsOf(placed(corners[0]), placed(corners[1]));
        const Floats second = floatsOf(placed(corners[2]), Pair{});
        // Lanes this small add up to a usable number.
        constexpr auto safe = static_cast<float>(maxMagnitude / 8);
        if (batcher_.hasRoomForQuad({}) && all(magnitude(first) + magnitude(second) <= safe)) [[likely]] {
            Quad& quad = batcher_.takeQuad({}, uses_ | (faded ? useBlending : 0), color_, nullptr);
            fill(quad, first, second, color_, style_ | faded << styleFadeShift);
        } else {
            // This makes room or reports the error.
            recorder_.triangle(call_, corners[0], corners[1], corners[2], faded);
        }
    }

private:
    Pair placed(const Vec2& point) const {
        const auto at = load<Pair>(&point);
        return transformed_ ? columns_[0] * at[0] + columns_[1] * at[1] + columns_[2] : at;
    }

    Recorder2D& recorder_;
    Batcher& batcher_;
    const char* call_;
    std::array<Pair, 3> columns_{};
    uint color_ = 0, style_ = 0, uses_ = 0;
    bool transformed_ = false;
};

}  // namespace corsac::draw
