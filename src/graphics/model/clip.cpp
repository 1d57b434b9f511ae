#include "model/clip.hpp"

#include <algorithm>
#include <map>

namespace corsac::model {
namespace {

using Interpolation = ModelData::Interpolation;

// A time on a timeline: `share` of the way from `key` to the next, which is `seconds` later.
struct Moment {
    std::size_t key = 0;
    float share = 0, seconds = 0;
};

Moment locate(const std::vector<float>& times, float time) {
    if (!(time >= times.front())) return {};
    if (time >= times.back()) return {times.size() - 1};
    // Most clips have their keys evenly spaced, so that no search is needed.
    const double along = (double{time} - times.front()) / (double{times.back()} - times.front());
    std::size_t key = std::min(static_cast<std::size_t>(along * double(times.size() - 1)), times.size() - 2);
    if (time < times[key] || time >= times[key + 1]) key = std::ranges::upper_bound(times, time) - times.begin() - 1;
    const float seconds = times[key + 1] - times[key];
    return {key, (time - times[key]) / seconds, seconds};
}

// `at` is a key's value. Its out-tangent and the next key's in-tangent and value follow, `row` apart.
template <class Value>
Value spline(const Value* at, std::size_t row, const Moment& moment) {
    const float t = moment.share;
    return at[0] + (at[3 * row] - at[0]) * (t * t * (3 - 2 * t)) +
           (at[row] * (1 - t) - at[2 * row] * t) * (t * (1 - t) * moment.seconds);
}

std::size_t rowsOfKey(Interpolation interpolation) { return interpolation == Interpolation::CubicSpline ? 3 : 1; }

std::uint32_t slotOfChannel(const ModelData::Channel& channel) {
    return Locals::slotOf(channel.node, static_cast<Locals::Path>(channel.path));
}

bool isConstant(const ModelData::Channel& channel) {
    return channel.interpolation != Interpolation::CubicSpline &&
           std::ranges::all_of(channel.values, [&](const auto& value) { return value == channel.values[0]; });
}

// Slerps by weights that seldom differ from one call to the next.
class Slerps {
public:
    Floats operator()(Floats from, Floats to, float share) {
        if (share == 1) return to;
        if (share != last_.share()) last_ = Slerp(share);
        return last_(from, to);
    }

private:
    Slerp last_{1};
};

}  // namespace

Clip::Clip(const ModelData::Clip& clip, std::span<const std::size_t> firstWeights)
    : duration_(clip.duration), timelines_(clip.timelines) {
    // Of two channels for one slot, the later counts.
    std::map<std::uint32_t, const ModelData::Channel*> bySlot;
    for (const ModelData::Channel& channel : clip.channels) bySlot[slotOfChannel(channel)] = &channel;
    std::vector<const ModelData::Channel*> constants;
    std::map<std::pair<int, Interpolation>, std::vector<const ModelData::Channel*>> alike;
    for (const auto& [slot, channel] : bySlot)
        (isConstant(*channel) ? constants : alike[{channel->timeline, channel->interpolation}]).push_back(channel);

    if (!constants.empty()) {
        timelines_.push_back({0});
        addGroup({.timeline = timelines_.size() - 1}, std::move(constants), 1);
    }
    for (const auto& [kind, channels] : alike)
        addGroup({.timeline = std::size_t(kind.first), .interpolation = kind.second}, channels,
                 channels[0]->values.size());
    std::ranges::sort(places_, {}, &Place::slot);
    for (const ModelData::WeightChannel& channel : clip.weightChannels) {
        const std::size_t first = firstWeights[channel.node];
        weights_.push_back({channel, first, firstWeights[channel.node + 1] - first});
    }
}

void Clip::addGroup(Group group, std::vector<const ModelData::Channel*> channels, std::size_t rows) {
    const auto isTurn = [](const ModelData::Channel* channel) { return channel->path == ModelData::Path::Rotation; };
    group.turns = std::stable_partition(channels.begin(), channels.end(), isTurn) - channels.begin();
    const std::size_t width = channels.size();
    group.keys.resize(rows * width);
    for (std::size_t column = 0; column < width; ++column) {
        group.slots.push_back(slotOfChannel(*channels[column]));
        places_.push_back({group.slots.back(), std::uint32_t(groups_.size()), std::uint32_t(column)});
        for (std::size_t row = 0; row < rows; ++row) {
            Floats& key = group.keys[row * width + column] = std::bit_cast<Floats>(channels[column]->values[row]);
            if (row == 0 || column >= group.turns || group.interpolation != Interpolation::Linear) continue;
            const float cosine = dot(key, group.keys[(row - 1) * width + column])[0];
            if (cosine < 0) key = -key;
            group.isGentle &= std::fabs(cosine) >= Slerp::closeCosine;
        }
    }
    groups_.push_back(std::move(group));
}

template <class Wants, class Take>
void Clip::sample(const Group& group, float time, std::size_t first, std::size_t end, Wants wants, Take take) const {
    const Moment moment = locate(timelines_[group.timeline], time);
    const std::size_t width = group.slots.size(), rows = rowsOfKey(group.interpolation);
    const std::size_t turns = std::clamp(group.turns, first, end);
    const std::uint32_t* const slots = group.slots.data();
    const Floats* const start = &group.keys[rows / 2 * width];
    const Floats* const at = start + moment.key * rows * width;
    const auto each = [&](const auto& turnAt, const auto& vectorAt) {
        for (std::size_t i = first; i < turns; ++i)
            if (wants(slots[i])) take(slots[i], turnAt(at + i), start[i], true);
        for (std::size_t i = turns; i < end; ++i)
            if (wants(slots[i])) take(slots[i], vectorAt(at + i), start[i], false);
    };
    if (moment.share == 0 || group.interpolation == Interpolation::Step) {
        const auto held = [](const Floats* key) { return *key; };
        return each(held, held);
    }
    if (group.interpolation == Interpolation::CubicSpline) {
        const auto curved = [&](const Floats* key) { return spline(key, width, moment); };
        return each([&](const Floats* key) { return unit(curved(key)); }, curved);
    }
    const Slerp slerp(moment.share);
    const auto straight = [&](const Floats* key) { return lerp(key[0], key[width], moment.share); };
    if (group.isGentle) return each([&](const Floats* key) { return slerp.close(key[0], key[width]); }, straight);
    each([&](const Floats* key) { return slerp(key[0], key[width]); }, straight);
}

void Clip::apply(float time, const Mix& mix, Locals& locals) const {
    Floats* const slots = locals.slots.data();
    const auto all = [&](auto wants, auto take) {
        for (const Group& group : groups_) sample(group, time, 0, group.slots.size(), wants, take);
    };
    const auto weightOf = [&](std::size_t slot) {
        return mix.shares.empty() ? mix.weight : mix.weight * mix.shares[slot / 3];
    };
    const auto shows = [&](std::size_t slot) { return weightOf(slot) > 0; };
    if (mix.additive) {
        all(shows, [&, slerp = Slerps()](std::size_t slot, Floats value, Floats start, bool isTurn) mutable {
            const Floats reference = mix.reference ? mix.reference->slots[slot] : start;
            if (isTurn)
                slots[slot] = times(slots[slot], slerp(noTurn, times(reversed(reference), value), weightOf(slot)));
            else if (slot % 3 == Locals::Move)
                slots[slot] += (value - reference) * weightOf(slot);
            else
                slots[slot] *= lerp(ones, reference != 0 ? value / reference : ones, weightOf(slot));
        });
    } else if (mix.weight < 1 || !mix.shares.empty()) {
        all(shows, [&, slerp = Slerps()](std::size_t slot, Floats value, Floats, bool isTurn) mutable {
            slots[slot] = isTurn ? slerp(slots[slot], value, weightOf(slot)) : lerp(slots[slot], value, weightOf(slot));
        });
    } else {
        all([](std::size_t) { return true; },
            [&](std::size_t slot, Floats value, Floats, bool) { slots[slot] = value; });
    }
    applyWeights(time, mix, locals);
}

void Clip::applyWeights(float time, const Mix& mix, Locals& locals) const {
    for (const auto& [channel, first, count] : weights_) {
        const float weight = mix.shares.empty() ? mix.weight : mix.weight * mix.shares[channel.node];
        const Moment moment = locate(timelines_[channel.timeline], time);
        const std::size_t rows = rowsOfKey(channel.interpolation);
        const bool holds = moment.share == 0 || channel.interpolation == Interpolation::Step;
        for (std::size_t i = 0; i < count; ++i) {
            const float* const start = &channel.values[rows / 2 * count + i];
            const float* const at = start + moment.key * rows * count;
            const float value = holds       ? *at
                                : rows == 3 ? spline(at, count, moment)
                                            : *at + (at[count] - *at) * moment.share;
            float& mixed = locals.weights[first + i];
            if (mix.additive)
                mixed += (value - (mix.reference ? mix.reference->weights[first + i] : *start)) * weight;
            else
                mixed = mixed * (1 - weight) + value * weight;
        }
    }
}

std::optional<Floats> Clip::valueAt(std::size_t slot, float time) const {
    std::optional<Floats> found;
    const auto place = std::ranges::lower_bound(places_, slot, {}, &Place::slot);
    if (place == places_.end() || place->slot != slot) return found;
    sample(
        groups_[place->group], time, place->column, place->column + 1, [](std::size_t) { return true; },
        [&](std::size_t, Floats value, Floats, bool) { found = value; });
    return found;
}

void blend(Locals& locals, const Locals& targets, float weight, std::span<const float> shares,
           std::span<const std::size_t> firstWeights) {
    Slerps slerp;
    for (std::size_t node = 0; node < locals.slots.size() / 3; ++node) {
        const float share = shares.empty() ? weight : weight * shares[node];
        if (share == 0) continue;
        for (const Locals::Path path : {Locals::Move, Locals::Scale})
            locals.at(node, path) = lerp(locals.at(node, path), targets.at(node, path), share);
        locals.at(node, Locals::Turn) = slerp(locals.at(node, Locals::Turn), targets.at(node, Locals::Turn), share);
        for (std::size_t i = firstWeights[node]; i < firstWeights[node + 1]; ++i)
            locals.weights[i] += (targets.weights[i] - locals.weights[i]) * share;
    }
}

}  // namespace corsac::model
