#pragma once

#include "frame/transforms.hpp"

namespace corsac::draw {

// One instance of a Part. A game's thread writes these and workers read them, so the numbers are packed closely: each
// vector is followed by a word that takes the place of its fourth lane.
class Placed {
public:
    struct Appearance {
        uint color, style, part;
        uint uses;  // with useBlending it keeps its place in the order
    };

    // The axes have yet to be turned by `angle` about `axis`.
    [[gnu::always_inline]] void set(const Axes& axes, const Vec3& position, const Appearance& appearance,
                                    Floats axis = Floats{}, double angle = 0) {
        const std::array vectors{axes[0], axes[1], axes[2], axis};
        const std::array words{appearance.color, appearance.style, appearance.part, appearance.uses};
#pragma GCC unroll 4
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            std::memcpy(&rows_[i], &vectors[i], sizeof(Floats));
            rows_[i].word = words[i];
        }
        position_ = position, angle_ = angle;
    }
    // Turns them, which has to come before they are read. It gives them too, as reading them back at once would stall.
    Axes settle() {
        if (angle_ == 0) return axes();
        prefetchAhead();
        const Axes settled = turned(axes(), vector(3), angle_);
        set(settled, position_, appearance());
        return settled;
    }
    // For one who writes an array of these in order.
    void prefetchAhead() const { prefetchToWrite<2048>(this), prefetchToWrite<2048 + 64>(this); }

    Axes axes() const { return {vector(0), vector(1), vector(2)}; }
    const Vec3& position() const { return position_; }
    Appearance appearance() const { return {rows_[0].word, rows_[1].word, rows_[2].word, rows_[3].word}; }

private:
    struct alignas(16) Row {
        std::array<float, 3> vector;
        uint word;
    };

    Floats vector(int row) const { return __builtin_bit_cast(Floats, load<Ints>(&rows_[row]) & Ints{-1, -1, -1, 0}); }

    std::array<Row, 4> rows_;
    Vec3 position_;
    double angle_;
};

static_assert(sizeof(Placed) == 96);

}  // namespace corsac::draw
