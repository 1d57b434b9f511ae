#pragma once

#include "formats/model.hpp"
#include "model/transform.hpp"

#include <algorithm>
#include <span>

namespace corsac::model {

using formats::ModelData;

// How a clip's values join those that are there.
struct Mix {
    float weight = 1;
    std::span<const float> shares;  // by node; empty for all of each
    bool additive = false;
    const Locals* reference = nullptr;  // what an additive clip is measured from, if not from its own start
};

// A clip, laid out for sampling. A channel holds its first and last key outside their times.
class Clip {
public:
    // `firstWeights` has the place of each node's morph weights in Locals::weights.
    Clip(const ModelData::Clip& clip, std::span<const std::size_t> firstWeights);

    double duration() const { return duration_; }

    // Changes what the clip moves, and leaves the rest.
    void apply(float time, const Mix& mix, Locals& locals) const;
    bool moves(std::size_t slot) const { return std::ranges::binary_search(places_, slot, {}, &Place::slot); }
    // Nothing if the clip does not move that slot.
    std::optional<Floats> valueAt(std::size_t slot, float time) const;

private:
    // Channels that share their times and interpolation. All the values of one key lie together.
    struct Group {
        std::size_t timeline = 0;
        ModelData::Interpolation interpolation = ModelData::Interpolation::Step;
        std::vector<std::uint32_t> slots;  // rotations first
        std::size_t turns = 0;
        bool isGentle = true;  // Slerp::close will do between any two of its keys
        std::vector<Floats> keys;
    };
    struct Weights {
        ModelData::WeightChannel channel;
        std::size_t first, count;
    };
    struct Place {
        std::uint32_t slot, group, column;
    };

    void addGroup(Group group, std::vector<const ModelData::Channel*> channels, std::size_t rows);
    // Calls `take(slot, value, start, isTurn)` for the columns from `first` to `end` that `wants(slot)`.
    template <class Wants, class Take>
    void sample(const Group& group, float time, std::size_t first, std::size_t end, Wants wants, Take take) const;
    void applyWeights(float time, const Mix& mix, Locals& locals) const;

    float duration_;
    std::vector<std::vector<float>> timelines_;
    std::vector<Group> groups_;
    std::vector<Weights> weights_;
    std::vector<Place> places_;  // by slot
};

// Moves `locals` the share `weight` of the way to `targets`. `shares` is as in Mix, and `firstWeights` as in Clip.
void blend(Locals& locals, const Locals& targets, float weight, std::span<const float> shares,
           std::span<const std::size_t> firstWeights);

}  // namespace corsac::model
