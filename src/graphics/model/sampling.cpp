#include "model/sampling.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace corsac::model {
namespace {

// A time on a timeline: `share` of the way from `key` to the next, which is `seconds` later.
struct Moment {
    std::size_t key = 0;
    float share = 0, seconds = 0;
};

Moment locate(const std::vector<float>& times, float time) {
    const std::size_t next = std::ranges::upper_bound(times, time) - times.begin();
    if (next == 0) return {};
    if (next == times.size()) return {next - 1};
    const float seconds = times[next] - times[next - 1];
    return {next - 1, (time - times[next - 1]) / seconds, seconds};
}

inline glm::vec4 lerp(glm::vec4 from, glm::vec4 to, float share) { return from + (to - from) * share; }

inline glm::vec4 unit(glm::vec4 quaternion) {
    const float squared = glm::dot(quaternion, quaternion);
    return squared > 0 ? quaternion * (1 / std::sqrt(squared)) : glm::vec4(0, 0, 0, 1);
}

// The short way round.
inline glm::vec4 slerp(glm::vec4 from, glm::vec4 to, float share) {
    const float cosine = glm::dot(from, to);
    if (cosine < 0) to = -to;
    // Most keys are under 5 degrees apart, where the chord strays from the arc by less than 0.001 degrees.
    if (std::abs(cosine) > 0.999F) return unit(lerp(from, to, share));
    const float angle = std::acos(std::abs(cosine));
    return unit(from * std::sin((1 - share) * angle) + to * std::sin(share * angle));
}

glm::vec4 valueAt(const ModelData::Channel& channel, const Moment& moment) {
    const auto value = [&](std::size_t i) { return std::bit_cast<glm::vec4>(channel.values[i]); };
    const bool rotation = channel.path == ModelData::Path::Rotation;
    const float t = moment.share;
    if (channel.interpolation == ModelData::Interpolation::CubicSpline) {
        const std::size_t at = 3 * moment.key + 1;
        if (t == 0) return value(at);
        const glm::vec4 point = lerp(value(at), value(at + 3), t * t * (3 - 2 * t)) +
                                (value(at + 1) * (1 - t) - value(at + 2) * t) * (t * (1 - t) * moment.seconds);
        return rotation ? unit(point) : point;
    }
    if (t == 0 || channel.interpolation == ModelData::Interpolation::Step) return value(moment.key);
    const glm::vec4 from = value(moment.key), to = value(moment.key + 1);
    return rotation ? slerp(from, to, t) : lerp(from, to, t);
}

}  // namespace

void sample(const ModelData::Clip& clip, float time, std::span<Transform> transforms) {
    int timeline = ModelData::none;
    Moment moment;
    for (const ModelData::Channel& channel : clip.channels) {
        if (channel.timeline != timeline) {
            timeline = channel.timeline;
            moment = locate(clip.timelines[timeline], time);
        }
        transforms[channel.node][static_cast<std::size_t>(channel.path)] = valueAt(channel, moment);
    }
}

void blend(std::span<Transform> transforms, std::span<const Transform> targets, float weight) {
    for (std::size_t i = 0; i < transforms.size(); ++i) {
        auto& [move, rotation, scale] = transforms[i];
        const auto& [toMove, toRotation, toScale] = targets[i];
        move = lerp(move, toMove, weight);
        rotation = slerp(rotation, toRotation, weight);
        scale = lerp(scale, toScale, weight);
    }
}

}  // namespace corsac::model
